// Says what is wrong with JSON in words that a writer understands.
#pragma once

#include "compiler/read/project.h"

typedef struct JsonFault {
    Code code;
    size_t offset;
    const char *text;
} JsonFault;

// What the parser had understood when it stopped.
typedef struct JsonProgress {
    size_t good_end;    // the end of the last token that it took
    size_t last_string; // where that token starts, if it is a string; otherwise SIZE_MAX
    char opener;        // the innermost open bracket, or 0
    uint32_t opener_line;
    bool after_key;
    bool after_value;
} JsonProgress;

// The offset of the next token: past spaces and comments.
size_t qs_json_skip_blanks(Slice text, size_t at);

JsonFault qs_json_explain(Arena *arena, Slice text, const JsonProgress *progress);
