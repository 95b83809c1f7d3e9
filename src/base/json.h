// JSON as a tree. Libraries turn text into one and back: yajl here, and JSON in a browser.
#pragma once

#include "base/text.h"

#include <questsmith/questsmith.h>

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
    uint32_t length;           // bytes of text, or number of members
    uint32_t place, key_place; // in the compiler, each is a Place
    const char *key;           // NULL outside a dictionary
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

// The member with exactly this key, or NULL. `dictionary` may be NULL or of another kind.
const Json *qs_json_get(const Json *dictionary, const char *key);

// The same, but NULL unless the member is of that kind.
const Json *qs_json_member(const Json *dictionary, const char *key, JsonKind kind);

typedef LIST(qs_Token) TokenList;

// Adds the tree as a snapshot's tokens, which leave out what is null.
void qs_list_tokens(Arena *arena, TokenList *tokens, const Json *json);

// ---- Making trees, in an arena that can't fail ----

// `text` is copied, and is NULL for a list or a dictionary.
Json *qs_new_json(Arena *arena, JsonKind kind, const char *text);

// Takes the place of the member with that key, or else goes last. NULL only removes. `key` isn't
// copied.
void qs_json_put(Json *dictionary, const char *key, Json *value);

enum { DEEPEST_BUILT_JSON = 200 };

// Makes a tree from its values in the order of writing. Start it with only `arena` set.
typedef struct JsonBuilder {
    Arena *arena;
    Json *root;
    Json *open[DEEPEST_BUILT_JSON], *last[DEEPEST_BUILT_JSON];
    uint32_t depth;
} JsonBuilder;

// What follows a list or a dictionary goes inside it, until qs_json_end. False if it is too deep.
bool qs_json_add(JsonBuilder *builder, JsonKind kind, const char *key, const char *text);
void qs_json_end(JsonBuilder *builder);
