// Finds the triggers that only feed and burn fuel: variables of objects that nothing reads but
// recipes and such triggers. The bot sees to those, so they are no part of a situation.
#include "check/levels/levels.h"

static bool is_woken_by_crafting(const Survey *survey, uint32_t index) {
    const Image *image = survey->checker->image;
    const IndexList *conditions = &survey->matcher.conditions[index];
    bool is_woken = conditions->count > 0;
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        is_woken |= image->recipes[i].hook.trigger == index;
    }
    for (uint32_t i = 0; i < conditions->count; i++) {
        uint32_t kind = image->conditions[conditions->items[i]].kind;
        is_woken &= kind == ON_CRAFT || kind == ON_PUT;
    }
    return is_woken && image->triggers[index].watchers.count == 0 &&
           image->triggers[index].repeats == REPEATS_ALWAYS;
}

static bool tests_assets(const Image *image) {
    for (uint32_t i = 0; i < image->count.filters; i++) {
        if (image->filters[i].kind == FILTER_SET &&
            image->sets[image->filters[i].index].kind == NAME_ASSET) {
            return true;
        }
    }
    return false;
}

// It may also change how things look, and keep a tally that nothing reads.
static bool only_changes_fuel(const Survey *survey, Range code, const uint64_t *is_no_fuel) {
    const Image *image = survey->checker->image;
    bool changes_fuel = false;
    for (uint32_t i = code.first; i < code.first + code.count; i++) {
        const Instruction *at = &image->instructions[i];
        bool is_fine = qs_is_for_show(image, at) || at->operation == OP_EACH ||
                       at->operation == OP_NEXT || at->operation == OP_TAKE ||
                       (at->operation == OP_DRESS && !tests_assets(image));
        if (at->operation == OP_SET_FIELD) {
            bool is_own = at->b >= BUILT_IN_FIELD_COUNT;
            is_fine = (is_own || at->b == FIELD_LIGHT || at->b == FIELD_VISIBLE) &&
                      !bit_test(is_no_fuel, at->b);
            changes_fuel |= is_own;
        } else if (at->operation <= OP_RETURN) {
            is_fine = at->operation >= OP_JUMP ||
                      (!qs_is_risky(image, at) && (at->to >= image->count.variables ||
                                                   !survey->usage.variables[at->to].is_read));
        }
        if (!is_fine) {
            return false;
        }
    }
    return changes_fuel;
}

static void rule_out_fields(const Survey *survey, uint64_t *is_no_fuel) {
    const Image *image = survey->checker->image;
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        const Instruction *at = &image->instructions[i];
        uint32_t trigger = survey->matcher.owners[i];
        if (qs_second_operand((Operation)at->operation) == FIELD &&
            !bit_test(survey->usage.in_recipes, i) && !bit_test(survey->usage.is_only_shown, i) &&
            (trigger == NONE || !bit_test(survey->tends_fuel, trigger))) {
            bit_set(is_no_fuel, at->b);
        }
    }
}

void qs_find_fuel(Survey *survey) {
    Checker *checker = survey->checker;
    const Image *image = checker->image;
    uint64_t *is_no_fuel = new_bits(&checker->arena, image->count.field_types);
    for (uint32_t i = 0; i < image->count.filters; i++) {
        if (image->filters[i].kind == FILTER_COMPARE) {
            bit_set(is_no_fuel, image->filters[i].index);
        }
    }
    for (uint32_t i = 0; i < image->count.triggers; i++) {
        bit_put(survey->tends_fuel, i, is_woken_by_crafting(survey, i));
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        rule_out_fields(survey, is_no_fuel);
        for (uint32_t i = 0; i < image->count.triggers; i++) {
            if (bit_test(survey->tends_fuel, i) &&
                !only_changes_fuel(survey, image->triggers[i].code, is_no_fuel)) {
                bit_clear(survey->tends_fuel, i);
                has_changed = true;
            }
        }
    }
    for (uint32_t field = BUILT_IN_FIELD_COUNT; field < image->count.field_types; field++) {
        survey->usage.fields[field].is_read &= bit_test(is_no_fuel, field);
    }
}
