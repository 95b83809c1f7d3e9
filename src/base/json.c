#include "base/json.h"

#include "base/number.h"

const Json *qs_json_get(const Json *dictionary, const char *key) {
    JSON_EACH (member, dictionary) {
        if (member->key && strcmp(member->key, key) == 0) {
            return member;
        }
    }
    return NULL;
}

const Json *qs_json_member(const Json *dictionary, const char *key, JsonKind kind) {
    const Json *found = qs_json_get(dictionary, key);
    return found && found->kind == kind ? found : NULL;
}

Json *qs_new_json(Arena *arena, JsonKind kind, const char *text) {
    Json *json = ARENA_NEW(arena, Json);
    json->kind = kind;
    if (!json_is_container(json)) {
        json->text = qs_copy_text(arena, slice_of(text));
        json->length = (uint32_t)strlen(text);
    }
    return json;
}

void qs_json_put(Json *dictionary, const char *key, Json *value) {
    Json **link = &dictionary->first;
    while (*link && strcmp((*link)->key, key) != 0) {
        link = &(*link)->next;
    }
    Json *after = *link ? (*link)->next : NULL;
    dictionary->length += (uint32_t)(value != NULL) - (uint32_t)(*link != NULL);
    *link = value ? value : after;
    if (value) {
        value->key = key;
        value->next = after;
    }
}

bool qs_json_add(JsonBuilder *builder, JsonKind kind, const char *key, const char *text) {
    Json *json = qs_new_json(builder->arena, kind, text);
    if (builder->depth == 0) {
        builder->root = json;
    } else {
        Json *parent = builder->open[builder->depth - 1];
        Json **last = &builder->last[builder->depth - 1];
        if (parent->kind == JSON_DICTIONARY) {
            json->key = qs_copy_text(builder->arena, slice_of(key));
        }
        if (parent->length++ == 0) {
            parent->first = json;
        } else {
            (*last)->next = json;
        }
        *last = json;
    }
    if (json_is_container(json)) {
        if (builder->depth == DEEPEST_BUILT_JSON) {
            return false;
        }
        builder->open[builder->depth++] = json;
    }
    return true;
}

void qs_json_end(JsonBuilder *builder) {
    builder->depth--;
}

void qs_list_tokens(Arena *arena, TokenList *tokens, const Json *json) {
    static const qs_TokenKind kinds[] = {[JSON_BOOLEAN] = QS_TOKEN_NUMBER,
                                         [JSON_NUMBER] = QS_TOKEN_NUMBER,
                                         [JSON_TEXT] = QS_TOKEN_TEXT,
                                         [JSON_LIST] = QS_TOKEN_ARRAY,
                                         [JSON_DICTIONARY] = QS_TOKEN_OBJECT};
    qs_Token token = {kinds[json->kind], json->key, json->kind == JSON_TEXT ? json->text : NULL, 0};
    if (token.kind == QS_TOKEN_NUMBER) {
        parse_number(slice_of(json->text), &token.number);
    }
    if (json->kind != JSON_NULL) {
        ARENA_PUSH(arena, *tokens, token);
    }
    JSON_EACH (member, json) {
        qs_list_tokens(arena, tokens, member);
    }
    if (json_is_container(json)) {
        ARENA_PUSH(arena, *tokens, (qs_Token){.kind = QS_TOKEN_END});
    }
}
