// New JSON, laid out as a person would write it.
#pragma once

#include "compiler/read/json.h"

enum { LINE_WIDTH = 100 };

// Where the text will stand.
typedef struct Layout {
    const char *newline;
    Slice indent; // of its first line
    Slice step;   // one more level of indent
} Layout;

// As it stands between a JSON string's quotes.
Slice qs_json_escaped(Arena *arena, Slice text);

// `"key": value`, or with a NULL key only the value. It takes one line if that is short enough.
Slice qs_json_member_text(Arena *arena, const char *key, const Json *value, Layout layout);
