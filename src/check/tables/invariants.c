// Finds the bits that have one value whenever the player is at a stand, by constant propagation,
// and takes them out of the guards there. Behind a door that only opens, the way back then needs
// nothing.
//
// What is found holds at the start, and every action keeps it. So the guards change only in states
// that no play has.
#include "check/tables/actions.h"

typedef struct Propagator {
    Tables *tables;
    size_t words;        // of a set of Terms
    uint64_t **possible; // by stand: the Terms that may hold there. NULL until it is reached.
    uint64_t *after;
    uint64_t *is_stale; // by stand: its actions are still to be tried
} Propagator;

// It is held.
static BDD guard_at_stand(const Propagator *propagator, const Action *action) {
    const uint64_t *possible = propagator->possible[action->from];
    BDD guard = bdd_addref(action->guard);
    BDD support = bdd_addref(bdd_support(guard));
    for (BDD rest = support; !is_constant_bdd(rest); rest = bdd_high(rest)) {
        uint32_t bit = (uint32_t)bdd_var(rest);
        bool may_be_set = bit_test(possible, term_of(bit, true));
        if (!may_be_set || !bit_test(possible, term_of(bit, false))) {
            hold(&guard, bdd_restrict(guard, literal(bit, may_be_set)));
        }
    }
    bdd_delref(support);
    return guard;
}

static void narrow(uint64_t *terms, BDD guard) {
    BDD support = bdd_addref(bdd_support(guard));
    for (BDD rest = support; !is_constant_bdd(rest); rest = bdd_high(rest)) {
        for (int is_set = 0; is_set < 2; is_set++) {
            if (bdd_and(guard, literal((uint32_t)bdd_var(rest), is_set)) == bddfalse) {
                bit_clear(terms, term_of((uint32_t)bdd_var(rest), is_set));
            }
        }
    }
    bdd_delref(support);
}

static void add_effects(const Tables *tables, const Action *action, uint64_t *terms) {
    for (uint32_t i = 0; i < action->sets.count; i++) {
        Term term = action->sets.items[i];
        bit_set(terms, term);
        bit_clear(terms, term_of(term_fact(term), !term_wants_held(term)));
    }
    for (uint32_t i = 0; i < action->additions.count; i++) {
        const Column *column =
            &tables->columns[tables->additions.items[action->additions.items[i]].slot];
        for (uint32_t k = 0; k < column->bit_count; k++) {
            bit_set(terms, term_of(bit_of(column, k), false));
            bit_set(terms, term_of(bit_of(column, k), true));
        }
    }
}

static void allow(Propagator *propagator, uint32_t stand, const uint64_t *terms) {
    uint64_t **possible = &propagator->possible[stand];
    if (!*possible) {
        *possible = ARENA_ARRAY(propagator->tables->arena, uint64_t, propagator->words);
        bit_set(propagator->is_stale, stand);
    }
    for (size_t i = 0; i < propagator->words; i++) {
        if (terms[i] & ~(*possible)[i]) {
            (*possible)[i] |= terms[i];
            bit_set(propagator->is_stale, stand);
        }
    }
}

static void propagate(Propagator *propagator, const Action *action) {
    BDD guard = guard_at_stand(propagator, action);
    if (guard != bddfalse) {
        memcpy(propagator->after, propagator->possible[action->from],
               propagator->words * sizeof(uint64_t));
        narrow(propagator->after, guard);
        add_effects(propagator->tables, action, propagator->after);
        allow(propagator, action->to, propagator->after);
    }
    bdd_delref(guard);
}

static void find_fixpoint(Propagator *propagator) {
    const Tables *tables = propagator->tables;
    size_t words = words_for(tables->stand_count);
    IndexList *exits = ARENA_ARRAY(tables->arena, IndexList, tables->stand_count);
    for (uint32_t i = 0; i < tables->actions.count; i++) {
        if (tables->actions.items[i].to != NONE) {
            ARENA_PUSH(tables->arena, exits[tables->actions.items[i].from], i);
        }
    }
    for (uint32_t bit = 0; bit < tables->bit_count; bit++) {
        bit_set(propagator->after, term_of(bit, bit_test(tables->start, bit)));
    }
    allow(propagator, 0, propagator->after);
    while (bit_next(propagator->is_stale, words, 0) != NONE) {
        for (uint32_t stand = NONE;
             (stand = bit_next(propagator->is_stale, words, stand + 1)) != NONE;) {
            bit_clear(propagator->is_stale, stand);
            for (uint32_t i = 0; i < exits[stand].count; i++) {
                propagate(propagator, &tables->actions.items[exits[stand].items[i]]);
            }
        }
    }
}

// Nor need a bit be set to what it always is.
static void simplify(const Propagator *propagator, Action *action) {
    uint32_t count = action->sets.count;
    hold(&action->guard, bdd_delref(guard_at_stand(propagator, action)));
    action->sets.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Term term = action->sets.items[i];
        if (bit_test(propagator->possible[action->from],
                     term_of(term_fact(term), !term_wants_held(term)))) {
            action->sets.items[action->sets.count++] = term;
        }
    }
}

void qs_use_invariants(Tables *tables) {
    size_t words = words_for(2 * (size_t)tables->bit_count) + 1;
    Propagator propagator = {
        tables, words, ARENA_ARRAY(tables->arena, uint64_t *, tables->stand_count),
        ARENA_ARRAY(tables->arena, uint64_t, words), new_bits(tables->arena, tables->stand_count)};
    uint32_t count = tables->actions.count;
    find_fixpoint(&propagator);
    for (uint32_t i = 0; i < tables->stand_count; i++) {
        tables->stands[i].may_hold = propagator.possible[i];
    }
    tables->actions.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Action action = tables->actions.items[i];
        if (!propagator.possible[action.from]) {
            continue;
        }
        simplify(&propagator, &action);
        if (action.guard != bddfalse) {
            tables->actions.items[tables->actions.count++] = action;
        }
    }
}

static bool may_hold(const Tables *tables, uint32_t stand, Term term) {
    return stand == NONE || !tables->stands[stand].may_hold ||
           bit_test(tables->stands[stand].may_hold, term);
}

BDD qs_invariant_of(const Tables *tables, uint32_t stand, uint32_t beyond) {
    BDD all = bddtrue;
    for (uint32_t bit = tables->stands[stand].may_hold ? tables->bit_count : 0; bit-- > 0;) {
        for (int is_set = 0; is_set < 2 && tables->slot_of_bit[bit] != NONE; is_set++) {
            Term term = term_of(bit, is_set);
            if (!may_hold(tables, stand, term) && may_hold(tables, beyond, term)) {
                hold(&all, bdd_and(all, literal(bit, !is_set)));
            }
        }
    }
    return all;
}

bool qs_knows_as_much(const Tables *tables, uint32_t stand, uint32_t other) {
    const uint64_t *own = tables->stands[stand].may_hold;
    const uint64_t *theirs = tables->stands[other].may_hold;
    for (size_t i = 0; own && theirs && i < words_for(2 * (size_t)tables->bit_count); i++) {
        if (own[i] & ~theirs[i]) {
            return false;
        }
    }
    return own || !theirs;
}
