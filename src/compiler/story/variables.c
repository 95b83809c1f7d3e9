// The game's variables.
#include "compiler/story/story.h"

static void start_as_text(Builder *builder, Variable *variable, const Json *json) {
    *variable = (Variable){text_value(builder, (Slice){json->text, json->length}), FIRST_TEXT_VALUE,
                           INT64_MAX, .type = TYPE_TEXT};
}

static void read_range(Builder *builder, Variable *variable, const Json *json) {
    enum { START, LEAST, MOST };
    static const char *const keys[] = {"Start", "Min", "Max"};
    Project *project = &builder->project;
    const Json *found[COUNT_OF(keys)];
    READ_FIELDS(project, json, keys, found);
    if (found[START] && found[START]->kind == JSON_TEXT && !found[LEAST] && !found[MOST]) {
        start_as_text(builder, variable, found[START]);
        return;
    }
    variable->min = qs_as_number(project, found[LEAST], -NUMBER_MAX);
    variable->max = qs_as_number(project, found[MOST], NUMBER_MAX);
    variable->start =
        number_clamp(qs_as_number(project, found[START], 0), variable->min, variable->max);
    if (variable->min > variable->max) {
        qs_report(project, CODE_BAD_VALUE, found[LEAST]->place, "'Min' is above 'Max'");
    }
}

void qs_warn_of_null(Builder *builder, const Json *variable) {
    if (variable->kind == JSON_NULL) {
        qs_report(&builder->project, CODE_NO_VALUE, variable->place,
                  "'%s' has no value, so it starts as 0; write a number or a text", variable->key);
    }
}

void qs_declare_variable(Builder *builder, const Json *member) {
    uint32_t index = qs_define(builder, NAME_VARIABLE, key_span(member));
    if (index == NONE) {
        return;
    }
    Variable *variable = &builder->variables.items[index];
    if (member->kind == JSON_TEXT) {
        start_as_text(builder, variable, member);
    } else if (member->kind == JSON_DICTIONARY) {
        read_range(builder, variable, member);
    } else {
        qs_warn_of_null(builder, member);
        variable->start = qs_as_number(&builder->project, member, 0);
    }
    variable->site = qs_add_site(builder, member->key_place);
}

uint32_t qs_resolve_writable(Builder *builder, Span name) {
    bool is_built_in = qs_find(builder, NAME_VARIABLE, name.text) == NONE &&
                       (qs_is_word(name.text, "time") || qs_is_word(name.text, "percent"));
    uint32_t variable = is_built_in ? NONE : qs_resolve(builder, NAME_VARIABLE, name);
    if (is_built_in || (variable != NONE && builder->variables.items[variable].read_only)) {
        REPORT(builder, CODE_READ_ONLY, name, "'%.*s' can only be read", SLICE_ARGS(name.text));
        return NONE;
    }
    return variable;
}
