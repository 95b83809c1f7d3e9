// JSON as a tree that remembers where each value stood. fields.h reads the game format from it.
#pragma once

#include "compiler/read/project.h"

typedef enum JsonKind {
    JSON_NULL,
    JSON_BOOLEAN,
    JSON_NUMBER,
    JSON_TEXT,
    JSON_LIST,
    JSON_DICTIONARY
} JsonKind;

typedef struct Json Json;
struct Json {
    JsonKind kind;
    uint32_t length; // bytes of text, or number of members
    Place place;
    Place key_place;
    const char *key; // NULL outside a dictionary
    union {
        const char *text; // as written for a number, "1" or "0" for a boolean, "" for null
        Json *first;
    };
    Json *next;
};

static inline bool json_is_container(const Json *json) {
    return json->kind == JSON_LIST || json->kind == JSON_DICTIONARY;
}

static inline const Json *json_first(const Json *json) {
    return json && json_is_container(json) ? json->first : NULL;
}

// Visits nothing if `parent` is NULL or has no members.
#define JSON_EACH(member, parent)                                                                  \
    for (const Json *member = json_first(parent); member; member = member->next)

// NULL after reporting a syntax error. Duplicate keys are reported too, but still give a tree.
const Json *qs_json_parse(Project *project, const Source *source);

// The JSON that a string holds. Its places point into the string. With `quietly`, a syntax error
// gives NULL and no report.
const Json *qs_json_parse_string(Project *project, const Json *string, bool quietly);

// The member with exactly this key, or NULL. `dictionary` may be NULL or of another kind.
const Json *qs_json_get(const Json *dictionary, const char *key);

// Where a byte of the string that starts at `string` stands in the file, escapes and all.
Place qs_place_in_string(Project *project, Place string, size_t offset);
