// What a filter may match, whatever happens in play.
#pragma once

#include "check/checker.h"

typedef struct Interval {
    Number low, high;
} Interval;

// Texts too.
#define ANY_VALUE ((Interval){-NUMBER_MAX, 2 * NUMBER_MAX})

static inline Interval hull_of(Interval a, Interval b) {
    return (Interval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static inline Interval truth(bool may_be_false, bool may_be_true) {
    return (Interval){may_be_false ? 0 : QS_ONE, may_be_true ? QS_ONE : 0};
}

// For the operations from OP_EQUAL to OP_AT_MOST.
Interval qs_compare_intervals(Operation operation, Interval a, Interval b);

// All that is sure about an object.
typedef struct ObjectKind {
    uint32_t prototype;
    uint32_t name;
    bool is_dead_for_good;
    Interval *fields; // NULL if they may be anything
} ObjectKind;

Interval qs_values_in(ObjectKind kind, uint32_t field);

typedef struct Matcher {
    const Image *image;
    uint32_t *owners;          // by instruction: its trigger, or NONE
    IndexList *conditions;     // by trigger
    uint64_t *is_called;       // by trigger: something other than a condition can start it
    IndexList *changes_to_set; // by set: the blocks that put objects in it or take them out
    bool has_dressing;
} Matcher;

Matcher qs_make_matcher(Checker *checker);

// `trigger` is the one that holds the filter, or NONE. A filter that is NONE matches anything.
bool qs_may_match(const Matcher *matcher, uint32_t filter, uint32_t trigger, ObjectKind kind);

bool qs_must_match(const Matcher *matcher, uint32_t filter, uint32_t trigger, ObjectKind kind);

bool qs_starts_in_set(const Image *image, uint32_t prototype, uint32_t set);

static inline bool is_about_objects(const Condition *condition) {
    return condition->kind >= ON_PRESS && condition->kind < ON_EVERY;
}
