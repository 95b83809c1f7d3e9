#include "compiler/read/fields.h"

#include "compiler/read/unicode.h"

#include <stdlib.h>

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

static void report_unknown_key(Project *project, const Json *member, const char *const *keys,
                               size_t count) {
    Suggestion suggestion = {.written = slice_of(member->key)};
    Buffer known = {.allocator = &project->arena.allocator};
    for (size_t i = 0; i < count && qs_wants_suggestions(project); i++) {
        qs_suggestion_offer(&suggestion, keys[i]);
        qs_append_format(&known, "%s%s", i == 0 ? "; the keys here are " : ", ", keys[i]);
    }
    qs_report(project, CODE_UNKNOWN_KEY, member->key_place,
              "the key '%s' means nothing here, and is ignored%s", member->key,
              suggestion.best ? qs_suggestion_text(&project->arena, &suggestion)
                              : qs_buffer_text(&known));
}

static bool is_absent(const Json *json) {
    return !json || json->kind == JSON_NULL;
}

void qs_read_fields(Project *project, const Json *dictionary, const char *const *keys, size_t count,
                    const Json **found) {
    for (size_t i = 0; i < count; i++) {
        found[i] = NULL;
    }
    JSON_EACH (member, dictionary) {
        size_t i = 0;
        while (i < count && !qs_key_matches(member->key, keys[i])) {
            i++;
        }
        if (i == count) {
            report_unknown_key(project, member, keys, count);
        } else if (!found[i]) {
            found[i] = is_absent(member) ? NULL : member;
        } else if (strcmp(found[i]->key, member->key) != 0) { // the parser reports exact repeats
            qs_report(project, CODE_DUPLICATE_KEY, member->key_place,
                      "duplicate key '%s': it means the same as '%s', at %s", member->key,
                      found[i]->key, qs_place_text(project, found[i]->key_place));
        }
    }
}

void qs_report_wrong_type(Project *project, const Json *json, const char *wanted) {
    static const char *const sorts[] = {
        [JSON_NULL] = "null", [JSON_BOOLEAN] = "true or false", [JSON_NUMBER] = "a number",
        [JSON_TEXT] = "text", [JSON_LIST] = "a list",           [JSON_DICTIONARY] = "a dictionary",
    };
    const char *subject = json->key ? qs_format(&project->arena, "'%s'", json->key) : "this";
    const char *given = json->kind == JSON_TEXT
                            ? qs_format(&project->arena, "the text \"%s\"", json->text)
                            : sorts[json->kind];
    qs_report(project, CODE_WRONG_TYPE, json->place, "%s should be %s, not %s", subject, wanted,
              given);
}

static Slice trimmed_text(const Json *json) {
    return qs_trim((Slice){json->text, json->length});
}

// NULL for blank text; the container, for text that holds one; otherwise the value itself.
static const Json *unwrap(Project *project, const Json *json, const char *opener) {
    if (is_absent(json) || (json->kind == JSON_TEXT && trimmed_text(json).length == 0)) {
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
    if (is_absent(json) || (json->kind == JSON_TEXT && trimmed_text(json).length == 0)) {
        return otherwise;
    }
    if (json_is_container(json) || !parse_number(trimmed_text(json), &number)) {
        qs_report_wrong_type(project, json, "a number such as 12 or 2.5");
    }
    return number;
}

int64_t qs_as_whole(Project *project, const Json *json, int64_t low, int64_t high,
                    int64_t otherwise) {
    Number number = qs_as_number(project, json, INT64_MIN);
    if (number == INT64_MIN) {
        return otherwise;
    }
    if (number % QS_ONE != 0 || number / QS_ONE < low || number / QS_ONE > high) {
        qs_report(project, CODE_BAD_VALUE, json->place,
                  "%s should be a whole number from %lld to %lld, not %s",
                  json->key ? qs_format(&project->arena, "'%s'", json->key) : "this",
                  (long long)low, (long long)high, json->text);
        return otherwise;
    }
    return number / QS_ONE;
}

bool qs_as_truth(Project *project, const Json *json, bool otherwise) {
    if (is_absent(json)) {
        return otherwise;
    }
    Slice text = json_is_container(json) ? slice_of("?") : trimmed_text(json);
    if (qs_is_word(text, "1") || qs_is_word(text, "true") || qs_is_word(text, "yes")) {
        return true;
    }
    if (qs_is_word(text, "0") || qs_is_word(text, "false") || qs_is_word(text, "no")) {
        return false;
    }
    if (text.length > 0) {
        qs_report_wrong_type(project, json, "true or false");
    }
    return otherwise;
}

uint32_t qs_as_colour(Project *project, const Json *json) {
    Span text = qs_as_text(project, json);
    text.text = qs_trim(text.text);
    const char *digits = text.text.data + slice_starts_with(text.text, "#");
    size_t length = (size_t)(slice_end(text.text) - digits);
    if ((length != 3 && length != 6) || strspn(digits, "0123456789abcdefABCDEF") != length) {
        qs_report(project, CODE_BAD_VALUE, qs_span_place(project, text),
                  "a colour is written like \"#ffd9a0\", not '%.*s'", SLICE_ARGS(text.text));
        return 0;
    }
    uint32_t value = (uint32_t)strtoul(digits, NULL, 16);
    return length == 6 ? value
                       : ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF)) * 0x11;
}
