#include "check/matching.h"

// Groups are made from filters, which may name groups.
enum { MOST_DETOURS = 3 };

// In this order, "and" is the least and "or" the greatest.
typedef enum Match { NEVER, MAYBE, ALWAYS } Match;

typedef struct Question {
    const Matcher *matcher;
    ObjectKind kind;
    uint32_t trigger;
    uint32_t detours;
} Question;

static Match match(Question question, uint32_t index);

static void claim_expression(Matcher *matcher, uint32_t expression, uint32_t trigger) {
    uint32_t end = qs_expression_end(matcher->image->instructions, expression);
    for (uint32_t at = expression; at < end; at++) {
        matcher->owners[at] = trigger;
    }
}

static void find_owners(Matcher *matcher) {
    const Image *image = matcher->image;
    memset(matcher->owners, 0xFF, image->count.instructions * sizeof(uint32_t));
    for (uint32_t index = 0; index < image->count.triggers; index++) {
        const Trigger *trigger = &image->triggers[index];
        for (uint32_t i = 0; i < trigger->code.count; i++) {
            matcher->owners[trigger->code.first + i] = index;
        }
        for (uint32_t i = 0; i < trigger->requirements.count; i++) {
            claim_expression(
                matcher, image->requirements[trigger->requirements.first + i].expression, index);
        }
        for (uint32_t i = 0; i < trigger->watchers.count; i++) {
            claim_expression(matcher, image->watchers[trigger->watchers.first + i].expression,
                             index);
        }
    }
}

static void note_hook(Matcher *matcher, const Hook *hook) {
    if (hook->trigger != NONE) {
        bit_set(matcher->is_called, hook->trigger);
    }
}

Matcher qs_make_matcher(Checker *checker) {
    const Image *image = checker->image;
    Arena *arena = &checker->arena;
    Matcher matcher = {image,
                       ARENA_ARRAY(arena, uint32_t, image->count.instructions + 1),
                       ARENA_ARRAY(arena, IndexList, image->count.triggers),
                       new_bits(arena, image->count.triggers),
                       ARENA_ARRAY(arena, IndexList, image->count.sets),
                       false};
    find_owners(&matcher);
    for (uint32_t i = 0; i < image->count.conditions; i++) {
        ARENA_PUSH(arena, matcher.conditions[image->conditions[i].trigger], i);
    }
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        const Instruction *at = &image->instructions[i];
        matcher.has_dressing |= at->operation == OP_DRESS;
        if (at->operation == OP_RUN || at->operation == OP_START) {
            bit_set(matcher.is_called, at->a);
        } else if (at->operation == OP_GROUP || at->operation == OP_UNGROUP) {
            ARENA_PUSH(arena, matcher.changes_to_set[image->group_sets[at->b]], i);
        }
    }
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        note_hook(&matcher, &image->recipes[i].hook);
    }
    for (uint32_t i = 0; i < image->count.offers; i++) {
        note_hook(&matcher, &image->offers[i].hook);
    }
    for (uint32_t i = 0; i < image->count.upgrades; i++) {
        note_hook(&matcher, &image->upgrades[i].hook);
    }
    return matcher;
}

bool qs_starts_in_set(const Image *image, uint32_t prototype, uint32_t set) {
    Range sets = image->prototypes[prototype].sets;
    for (uint32_t i = 0; i < sets.count; i++) {
        if (image->set_lists[sets.first + i] == set) {
            return true;
        }
    }
    return false;
}

static Match sure(bool holds) {
    return holds ? ALWAYS : NEVER;
}

static bool starts_in(Question question, uint32_t set) {
    return qs_starts_in_set(question.matcher->image, question.kind.prototype, set);
}

static bool may_match_elsewhere(Question question, uint32_t filter, uint32_t trigger) {
    // That filter may have been tested before the object died or changed.
    question.kind = (ObjectKind){question.kind.prototype, .name = question.kind.name};
    question.trigger = trigger;
    return filter == NONE || ++question.detours > MOST_DETOURS || match(question, filter) != NEVER;
}

static Match match_state(Question question, uint32_t set) {
    bool is_character = starts_in(question, SET_CHARACTER);
    if (set == SET_ALIVE || set == SET_DEAD) {
        return !is_character                    ? NEVER
               : question.kind.is_dead_for_good ? sure(set == SET_DEAD)
                                                : MAYBE;
    }
    if (set == SET_NPC) {
        return sure(is_character && !starts_in(question, SET_PLAYER));
    }
    return sure(set == SET_ALL || starts_in(question, set));
}

static Match match_set(Question question, uint32_t set) {
    const Matcher *matcher = question.matcher;
    const Image *image = matcher->image;
    if (set < BUILT_IN_SET_COUNT) {
        return match_state(question, set);
    }
    switch (image->sets[set].kind) {
    case NAME_CLASS:
        return sure(starts_in(question, set));
    case NAME_ASSET:
        return matcher->has_dressing ? MAYBE
                                     : sure(image->prototypes[question.kind.prototype].asset ==
                                            image->sets[set].index);
    case NAME_GROUP:
        for (uint32_t i = 0; i < matcher->changes_to_set[set].count; i++) {
            uint32_t at = matcher->changes_to_set[set].items[i];
            if (may_match_elsewhere(question, image->instructions[at].a, matcher->owners[at])) {
                return MAYBE;
            }
        }
        // A player brings groups from other levels.
        return starts_in(question, SET_PLAYER) ? MAYBE : sure(starts_in(question, set));
    default:
        return MAYBE;
    }
}

static bool may_be_self(Question question) {
    const Matcher *matcher = question.matcher;
    if (question.trigger == NONE || bit_test(matcher->is_called, question.trigger)) {
        return true;
    }
    const IndexList *conditions = &matcher->conditions[question.trigger];
    for (uint32_t i = 0; i < conditions->count; i++) {
        const Condition *condition = &matcher->image->conditions[conditions->items[i]];
        if (condition->kind == ON_PRESS
                ? starts_in(question, SET_PLAYER)
                : is_about_objects(condition) &&
                      may_match_elsewhere(question, condition->self, question.trigger)) {
            return true;
        }
    }
    return false;
}

static bool may_be_it(Question question) {
    const Matcher *matcher = question.matcher;
    const Image *image = matcher->image;
    if (question.trigger == NONE || bit_test(matcher->is_called, question.trigger)) {
        return true;
    }
    Range code = image->triggers[question.trigger].code;
    for (const Instruction *at = image->instructions + code.first;
         at < image->instructions + code.first + code.count; at++) {
        bool makes = at->operation == OP_SPAWN || at->operation == OP_CUSTOMER;
        if (makes ? image->classes[at->a].prototype == question.kind.prototype
                  : at->operation == OP_EACH && image->filters[at->a].kind != FILTER_IT &&
                        may_match_elsewhere(question, at->a, question.trigger)) {
            return true;
        }
    }
    return false;
}

Interval qs_compare_intervals(Operation operation, Interval a, Interval b) {
    bool may_be_equal = a.low <= b.high && b.low <= a.high;
    bool may_differ = a.low != b.high || a.high != b.low;
    switch (operation) {
    case OP_EQUAL:
        return truth(may_differ, may_be_equal);
    case OP_NOT_EQUAL:
        return truth(may_be_equal, may_differ);
    case OP_LESS:
        return truth(a.high >= b.low, a.low < b.high);
    default:
        return truth(a.high > b.low, a.low <= b.high);
    }
}

Interval qs_values_in(ObjectKind kind, uint32_t field) {
    if (field == FIELD_HEALTH && kind.is_dead_for_good) {
        return (Interval){-NUMBER_MAX, 0};
    }
    return kind.fields ? kind.fields[field] : ANY_VALUE;
}

// Never ALWAYS, since the object may lack the variable.
static Match match_comparison(ObjectKind kind, const Filter *filter) {
    static const Operation operations[] = {OP_EQUAL,   OP_NOT_EQUAL, OP_LESS,
                                           OP_AT_MOST, OP_LESS,      OP_AT_MOST};
    Interval values = qs_values_in(kind, filter->index);
    Interval amount =
        filter->variable == NONE ? (Interval){filter->amount, filter->amount} : ANY_VALUE;
    bool swaps = filter->comparison >= IS_MORE;
    Interval holds = qs_compare_intervals(operations[filter->comparison], swaps ? amount : values,
                                          swaps ? values : amount);
    return holds.high == 0 ? NEVER : MAYBE;
}

static Match match(Question question, uint32_t index) {
    const Filter *filters = question.matcher->image->filters;
    const Filter *filter = &filters[index];
    switch ((FilterKind)filter->kind) {
    case FILTER_NARROW:
    case FILTER_EITHER: {
        bool narrows = filter->kind == FILTER_NARROW;
        Match answer = sure(narrows);
        for (uint32_t term = filter->index; term != NONE && answer != sure(!narrows);
             term = filters[term].next) {
            Match own = match(question, term);
            answer = narrows ? MIN(answer, own) : MAX(answer, own);
        }
        return answer;
    }
    case FILTER_NOT:
        return (Match)(ALWAYS - match(question, filter->index));
    case FILTER_SET:
        return match_set(question, filter->index);
    case FILTER_NAME:
        return sure(question.kind.name == filter->index);
    case FILTER_COMPARE:
        return match_comparison(question.kind, filter);
    case FILTER_SELF:
        return may_be_self(question) ? MAYBE : NEVER;
    case FILTER_IT:
        return may_be_it(question) ? MAYBE : NEVER;
    default:
        return MAYBE;
    }
}

bool qs_may_match(const Matcher *matcher, uint32_t filter, uint32_t trigger, ObjectKind kind) {
    return filter == NONE || match((Question){matcher, kind, trigger, 0}, filter) != NEVER;
}

bool qs_must_match(const Matcher *matcher, uint32_t filter, uint32_t trigger, ObjectKind kind) {
    return match((Question){matcher, kind, trigger, 0}, filter) == ALWAYS;
}
