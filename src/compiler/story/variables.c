// The game's variables.
#include "compiler/story/story.h"

static void start_as_text(Builder *builder, Variable *variable, const Json *json) {
    *variable = (Variable){text_value(builder, (Slice){json->text, json->length}), FIRST_TEXT_VALUE,
                           INT64_MAX, .type = TYPE_TEXT};
}

static void read_range(Builder *builder, Variable *variable, const Json *json) {
    Project *project = &builder->project;
    Record range;
    qs_read_record(project, RECORD_VARIABLE, json, &range);
    const Json *start = given(&range, KEY_VARIABLE_START);
    KeyValue least = qs_value(&range, KEY_VARIABLE_MIN);
    KeyValue most = qs_value(&range, KEY_VARIABLE_MAX);
    if (start && start->kind == JSON_TEXT && !least.json && !most.json) {
        start_as_text(builder, variable, start);
        return;
    }
    variable->min = least.is_given ? least.number : -NUMBER_MAX;
    variable->max = most.is_given ? most.number : NUMBER_MAX;
    variable->start =
        number_clamp(qs_value(&range, KEY_VARIABLE_START).number, variable->min, variable->max);
    if (least.json && variable->min > variable->max) {
        const KeyInfo *low = key_info(KEY_VARIABLE_MIN);
        const KeyInfo *high = key_info(KEY_VARIABLE_MAX);
        Problem *problem = qs_report(project, CODE_BAD_VALUE, least.json->place,
                                     "'%s' is above '%s'", low->name, high->name);
        qs_word_for_form(project, problem, "“%s” is above “%s”", low->label, high->label);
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
        variable->start = qs_read_value(&builder->project, KEY_VARIABLE_START, member).number;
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
