// `Rules`: what the designer tells the checker.
#include "compiler/story/story.h"

#include "compiler/code/code.h"

static void add_claim(Builder *builder, RuleKind kind, const Json *claim) {
    Span text = trimmed(qs_as_text(&builder->project, claim));
    Guard guard = qs_compile_guard(builder, text);
    if (text.text.length > 0) {
        ADD(builder, rules,
            (Rule){guard, kind, qs_add_string(builder, text.text),
                   qs_add_site(builder, claim->place)});
    }
}

static void add_move_script(Builder *builder, const Json *path) {
    Project *project = &builder->project;
    const Source *source =
        qs_project_read(project, qs_as_text(project, path).text.data, path->place);
    if (source) {
        MoveScript script = {.text = qs_add_string(builder, source->text)};
        script.path = qs_add_string(builder, slice_of(source->path));
        script.site = qs_add_site(builder, path->place);
        ADD(builder, move_scripts, script);
    }
}

// What an entry of a list names, or NONE: it is blank, or has been reported.
static uint32_t resolve_entry(Builder *builder, NameKind kind, const Json *entry) {
    Span name = trimmed(qs_as_text(&builder->project, entry));
    return name.text.length > 0 ? qs_resolve(builder, kind, name) : NONE;
}

static void mark_clock(Builder *builder, const Json *entry) {
    uint32_t variable = resolve_entry(builder, NAME_VARIABLE, entry);
    if (variable == NONE) {
        return;
    }
    if (builder->variables.items[variable].type == TYPE_TEXT) {
        qs_report(&builder->project, CODE_BAD_VALUE, entry->place,
                  "'%s' holds text, so it can't run down; a clock is a variable that starts as a "
                  "number",
                  qs_spelling(builder, NAME_VARIABLE, variable));
    } else {
        builder->variables.items[variable].is_clock = true;
    }
}

void qs_compile_rules(Builder *builder, const Json *json) {
    static const FormatKey claims[] = {[RULE_ALWAYS] = KEY_RULE_ALWAYS,
                                       [RULE_POSSIBLE] = KEY_RULE_POSSIBLE,
                                       [RULE_DOOMED] = KEY_RULE_DOOMED};
    Record rules;
    qs_read_record(&builder->project, RECORD_RULES, json, &rules);
    for (RuleKind kind = RULE_ALWAYS; kind <= RULE_DOOMED; kind++) {
        JSON_EACH (claim, qs_value(&rules, claims[kind]).entries) {
            add_claim(builder, kind, claim);
        }
    }
    JSON_EACH (path, qs_value(&rules, KEY_RULE_MOVES).entries) {
        add_move_script(builder, path);
    }
    JSON_EACH (entry, qs_value(&rules, KEY_RULE_CLOCKS).entries) {
        mark_clock(builder, entry);
    }
}

void qs_mark_fair_endings(Builder *builder, const Json *json) {
    const Json *endings = peek_at(json, KEY_RULE_FAIR_ENDINGS);
    JSON_EACH (entry, qs_read_value(&builder->project, KEY_RULE_FAIR_ENDINGS, endings).entries) {
        uint32_t ending = resolve_entry(builder, NAME_ENDING, entry);
        if (ending != NONE) {
            builder->endings.items[ending].is_fair = true;
        }
    }
}
