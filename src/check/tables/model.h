// A story as a table of actions between places, with each guard as a BDD.
//
// A place is a location with its open choice, and with the previous location where that matters.
// All else is bits: one for each fact, and some for the position of each variable's value in a
// list. The model lives in a child process, so nothing here is ever freed.
#pragma once

#include "base/table.h"
#include "check/usage.h"

#include <bdd.h>

typedef struct Counter {
    LIST(Number) values; // the position after the last stands for any other value
    IndexMap positions;
    uint32_t first_bit; // NONE if nothing reads it. Each bit is followed by its next value's.
    uint32_t bit_count;
    bool may_overflow;
} Counter;

typedef struct Count {
    uint32_t variable;
    const uint32_t *next; // by position
} Count;

static inline uint32_t position_in(const Counter *counter, const uint64_t *bits) {
    uint32_t position = 0;
    for (uint32_t k = 0; k < counter->bit_count; k++) {
        position |= (uint32_t)bit_test(bits, counter->first_bit + 2 * k) << k;
    }
    return position;
}

// One of the moves that an action stands for.
typedef struct Way {
    Turn turn;
    BDD guard;
} Way;

// The options of one place, over all its versions, that do the same.
typedef struct Action {
    uint32_t from;
    uint32_t to; // NONE for an ending
    bool wins;
    uint32_t rank; // of its first option; actions are in this order
    BDD guard;
    LIST(Way) ways;
    IndexList sets; // Terms, over bits
    LIST(Count) counts;
    BDD assignment; // of `sets`
    BDD relation;   // of `counts`, between bits and their next values
    BDD written;    // the set of the bits of both
    BDD next_bits;  // the set of the next values of `counts`
    bddPair *to_next;
} Action;

static inline bool is_walk(const Action *action) {
    return action->to != NONE && action->sets.count == 0 && action->counts.count == 0;
}

// Something that play may reach.
typedef struct Target {
    bool is_claim; // if so, it needs a witness
    int kind;      // a Claim, or else the bit set of the evidence
    uint32_t subject;
    bool is_reached;
    IndexList goals;
} Target;

// The kinds of the targets that a variable outgrows its list, and that a trigger does what tables
// have no bits for.
enum { TARGET_OVERFLOW = SEEN_KIND_COUNT, TARGET_BEYOND };

#define BEYOND_TABLES                                                                              \
    "a trigger rolls dice, waits, fails or calculates, which only the plain search follows"

typedef struct Goal {
    uint32_t target;
    uint32_t place;
    BDD holds;
} Goal;

typedef struct Stand {
    uint32_t location, previous, choice;
    IndexList actions, entries; // that lead from it, and to it
    IndexList goals;
    BDD has_options;
    BDD is_doomed;
} Stand;

typedef struct Model {
    Checker *checker;
    const Image *image;
    Usage usage;
    qs_Play *play; // in a new game, until it is needed for probes
    qs_Play *blank;
    uint32_t bit_count;
    uint32_t *bit_of_fact;    // or NONE
    uint32_t *bit_of_trigger; // set while it is disabled; NONE if that never changes
    uint32_t *marks;          // by bit
    Counter *counters;        // by variable
    bddPair *from_next;
    uint32_t *option_ranks; // those that others depend on come first

    LIST(Stand) places; // play starts in the first
    Table places_by_key;
    LIST(Action) actions;
    Table actions_by_key;
    LIST(Target) targets;
    IndexMap targets_by_key;
    LIST(Goal) goals;
    uint64_t *start;
    bool doom_depends_on_place;
} Model;

// Replaces a BDD that is held.
static inline void hold(BDD *held, BDD value) {
    bdd_addref(value);
    bdd_delref(*held);
    *held = value;
}

static inline bool is_constant_bdd(BDD set) {
    return set == bddtrue || set == bddfalse;
}

static inline bool holds_in(BDD set, const uint64_t *bits) {
    while (!is_constant_bdd(set)) {
        set = bit_test(bits, (size_t)bdd_var(set)) ? bdd_high(set) : bdd_low(set);
    }
    return set == bddtrue;
}

static inline size_t state_bytes(const Model *model) {
    return words_for(model->bit_count) * sizeof(uint64_t);
}

static inline uint64_t *copy_of_state(const Model *model, const uint64_t *bits) {
    return memcpy(new_bits(&model->checker->arena, model->bit_count), bits, state_bytes(model));
}

// ---- child.c ----

// Ends the child process. `gap` must be a literal.
_Noreturn void qs_abandon(Checker *checker, const char *gap);

// ---- order.c ----

// Numbers the bits, and ranks the options.
void qs_order_bits(Model *model);

// ---- conditions.c ----

// These give a BDD that is held.
BDD qs_terms_bdd(const Model *model, Range terms);
BDD qs_guard_bdd(Model *model, const Guard *guard, uint32_t location);
BDD qs_position_bdd(const Counter *counter, uint32_t position, bool is_next);

// ---- model.c ----

void qs_build_model(Checker *checker, Model *model);

// For building it.
uint32_t qs_place_for(Model *model, uint32_t location, uint32_t previous, uint32_t choice);
void qs_add_content(Model *model, uint32_t place, int kind, uint32_t subject, BDD holds);
void qs_set_bit(Model *model, Action *action, uint32_t bit, bool is_set);

// Merges it with one that does the same. `counted` tells its `counts` from others, and may be NULL.
void qs_add_action(Model *model, Action action, Way way, const IndexList *counted);

void qs_apply_action(const Model *model, const Action *action, uint64_t *bits);

// Where `after` would hold once the action is taken, whether or not it can be. It isn't held.
BDD qs_before_action(const Action *action, BDD after);

uint64_t qs_marks_in(const Model *model, const uint64_t *bits);

void qs_reach_target(Model *model, Target *target);

// ---- trace.c ----

typedef struct TraceStep {
    uint32_t action;
    bool is_optional; // what the trace shows holds without it, as long as the rest can be played
} TraceStep;

// Actions, with the walks between them left out.
typedef struct Trace {
    LIST(TraceStep) steps;
    uint32_t end;  // a place to walk to after them, or NONE
    BDD goal;      // must hold there
    uint32_t last; // an action to take after that, or NONE
} Trace;

// Takes out needless steps, fills in the walks, and adds the witness if it is news.
void qs_add_trace(Model *model, Trace *trace, Claim claim, uint32_t subject);

// ---- reduced.c and symbolic.c ----

// Each makes the evidence complete, or abandons.
void qs_search_reduced(Model *model);
void qs_search_symbolically(Model *model);
