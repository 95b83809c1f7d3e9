// Reads the game format's values from JSON, as people write them: keys in any case, numbers and
// whole dictionaries as strings. Each function takes NULL or null as absent, and reports a value of
// the wrong sort, which then counts as absent. The format's own keys are read by format/records.h.
#pragma once

#include "base/number.h"
#include "compiler/read/json.h"

// From `offset` on, text that was put together comes from `place`.
typedef struct Splice {
    uint32_t offset;
    Place place;
} Splice;

// Text from a file, with the way back to where each of its bytes stands.
typedef struct Span {
    Slice text;
    const char *origin; // the byte that `place` is for
    Place place;
    bool in_json;          // `origin` is the decoded text of the JSON string at `place`
    bool is_word;          // it stands unquoted in code, where not every name may
    const Splice *splices; // in place of `place`, if not NULL: in order, up to an offset of NONE
} Span;

static inline Span span_part(Span whole, Slice part) {
    whole.text = part;
    return whole;
}

static inline Span key_span(const Json *member) {
    return (Span){slice_of(member->key), member->key, member->key_place, true, false, NULL};
}

Place qs_span_place(Project *project, Span span);

// Equal, whatever the case, spaces and underscores.
bool qs_key_matches(const char *written, const char *known);

// The member with this key of the format, or NULL.
const Json *qs_field(const Json *dictionary, const char *key);

// Of a value that isn't a list or a dictionary.
static inline Slice trimmed_text(const Json *json) {
    return qs_trim((Slice){json->text, json->length});
}

static inline bool json_is_blank(const Json *json) {
    return !json || json->kind == JSON_NULL ||
           (json->kind == JSON_TEXT && trimmed_text(json).length == 0);
}

const Json *qs_as_dictionary(Project *project, const Json *json);

// A lone text or number counts as a list of one.
const Json *qs_as_list(Project *project, const Json *json);

const Json *qs_list_of_one(Project *project, const Json *json);

// Empty if absent.
Span qs_as_text(Project *project, const Json *json);

Number qs_as_number(Project *project, const Json *json, Number otherwise);

// Such as "a list", for a message.
const char *qs_describe_json(Arena *arena, const Json *json);

void qs_report_wrong_type(Project *project, const Json *json, const char *wanted);
