// A level's `Goals`.
#include "compiler/levels/levels.h"

#include "compiler/code/code.h"

static void compile_goal(Builder *builder, const Json *json) {
    enum { TEXT, REQUIRES, TARGET };
    static const char *const keys[] = {"Text", "Requires", "Target"};
    Project *project = &builder->project;
    const Json *found[COUNT_OF(keys)];
    const Json *dictionary = qs_as_dictionary(project, json);
    READ_FIELDS(project, dictionary, keys, found);
    if (dictionary && !found[TEXT]) {
        qs_report(project, CODE_MISSING_KEY, json->place, "a goal needs 'Text'");
    }
    LevelGoal goal = {.guard = qs_compile_guard(builder, qs_as_text(project, found[REQUIRES]))};
    goal.text = qs_compile_prose(builder, qs_as_text(project, found[TEXT]));
    Span target = trimmed(qs_as_text(project, found[TARGET]));
    goal.target = target.text.length > 0 ? qs_compile_filter(builder, target, true) : NONE;
    ADD(builder, goals, goal);
}

void qs_compile_goals(Builder *builder) {
    for (uint32_t level = 0; level < builder->levels.count; level++) {
        uint32_t first = builder->goals.count;
        JSON_EACH (goal, qs_as_list(&builder->project, builder->levels_draft->goals.items[level])) {
            compile_goal(builder, goal);
        }
        builder->levels.items[level].goals = SINCE(builder, goals, first);
    }
}
