#include "compiler/read/fields.h"

Place qs_span_place(Project *project, Span span) {
    size_t offset = (size_t)(span.text.data - span.origin);
    if (span.splices) {
        const Splice *splice = span.splices;
        while (splice[1].offset <= offset) {
            splice++;
        }
        return splice->place + (Place)offset - splice->offset;
    }
    return span.in_json ? qs_place_in_string(project, span.place, offset)
                        : span.place + (Place)offset;
}

static const char *skip_key_blanks(const char *key) {
    while (*key == ' ' || *key == '_') {
        key++;
    }
    return key;
}

bool qs_key_matches(const char *written, const char *known) {
    for (;; written++, known++) {
        written = skip_key_blanks(written);
        known = skip_key_blanks(known);
        if (ascii_lower(*written) != ascii_lower(*known)) {
            return false;
        }
        if (*known == '\0') {
            return true;
        }
    }
}

const Json *qs_field(const Json *dictionary, const char *key) {
    JSON_EACH (member, dictionary) {
        if (member->key && qs_key_matches(member->key, key)) {
            return member;
        }
    }
    return NULL;
}

static bool is_absent(const Json *json) {
    return !json || json->kind == JSON_NULL;
}

const char *qs_describe_json(Arena *arena, const Json *json) {
    static const char *const sorts[] = {
        [JSON_NULL] = "null", [JSON_BOOLEAN] = "true or false", [JSON_NUMBER] = "a number",
        [JSON_TEXT] = "text", [JSON_LIST] = "a list",           [JSON_DICTIONARY] = "a dictionary",
    };
    return json->kind == JSON_TEXT ? qs_format(arena, "the text \"%s\"", json->text)
                                   : sorts[json->kind];
}

void qs_report_wrong_type(Project *project, const Json *json, const char *wanted) {
    const char *subject = json->key ? qs_format(&project->arena, "'%s'", json->key) : "this";
    qs_report(project, CODE_WRONG_TYPE, json->place, "%s should be %s, not %s", subject, wanted,
              qs_describe_json(&project->arena, json));
}

// NULL for blank text; the container, for text that holds one; otherwise the value itself.
static const Json *unwrap(Project *project, const Json *json, const char *opener) {
    if (json_is_blank(json)) {
        return NULL;
    }
    bool is_wrapped = json->kind == JSON_TEXT && slice_starts_with(trimmed_text(json), opener);
    return is_wrapped ? qs_json_parse_string(project, json, false) : json;
}

const Json *qs_as_dictionary(Project *project, const Json *json) {
    json = unwrap(project, json, "{");
    if (json && json->kind != JSON_DICTIONARY) {
        qs_report_wrong_type(project, json, "a dictionary { … }");
        return NULL;
    }
    return json;
}

const Json *qs_as_list(Project *project, const Json *json) {
    json = unwrap(project, json, "[");
    if (!json || json->kind == JSON_LIST) {
        return json;
    }
    if (json->kind != JSON_TEXT && json->kind != JSON_NUMBER) {
        qs_report_wrong_type(project, json, "a list [ … ]");
        return NULL;
    }
    return qs_list_of_one(project, json);
}

const Json *qs_list_of_one(Project *project, const Json *json) {
    Json *pair = ARENA_ARRAY(&project->arena, Json, 2);
    pair[0] = pair[1] = *json;
    pair[0].kind = JSON_LIST;
    pair[0].length = 1;
    pair[0].first = &pair[1];
    pair[1].next = NULL;
    return &pair[0];
}

Span qs_as_text(Project *project, const Json *json) {
    if (json && (json->kind == JSON_TEXT || json->kind == JSON_NUMBER)) {
        return (Span){{json->text, json->length}, json->text, json->place,
                      json->kind == JSON_TEXT,    false,      NULL};
    }
    if (!is_absent(json)) {
        qs_report_wrong_type(project, json, "text in quotes");
    }
    const char *empty = "";
    return (Span){{empty, 0}, empty, json ? json->place : 0, false, false, NULL};
}

Number qs_as_number(Project *project, const Json *json, Number otherwise) {
    Number number = otherwise;
    if (json_is_blank(json)) {
        return otherwise;
    }
    if (json_is_container(json) || !parse_number(trimmed_text(json), &number)) {
        qs_report_wrong_type(project, json, "a number such as 12 or 2.5");
    }
    return number;
}
