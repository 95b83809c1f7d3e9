#include "check/tables/harmless.h"

enum { MOST_ROUNDS = 3 };

static bool changes_marks(const Tables *tables, const Action *action, bool gives) {
    for (uint32_t i = 0; i < action->sets.count; i++) {
        Term term = action->sets.items[i];
        if (tables->marks[term_fact(term)] > 0 && term_wants_held(term) == gives) {
            return true;
        }
    }
    return false;
}

static void note_action(Independence *independence, uint32_t index) {
    Tables *tables = independence->tables;
    const Action *action = &tables->actions.items[index];
    if (action->to == NONE) {
        if (finishes(tables, action) || changes_marks(tables, action, true)) {
            ARENA_PUSH(tables->arena, independence->endings, index);
        }
        return;
    }
    for (BDD rest = action->written; !is_constant_bdd(rest); rest = bdd_high(rest)) {
        ARENA_PUSH(tables->arena, independence->notes[index].writes, (uint32_t)bdd_var(rest));
        ARENA_PUSH(tables->arena, independence->writers[bdd_var(rest)], index);
    }
    const IndexList *terms = &independence->future->terms[index];
    for (uint32_t i = 0; i < terms->count; i++) {
        independence->setters[terms->items[i]]++;
    }
}

static Term negation_of(Term term) {
    return term_of(term_fact(term), !term_wants_held(term));
}

static bool can_run_out(const Independence *independence, const Action *action) {
    for (uint32_t i = 0; i < action->sets.count; i++) {
        Term term = action->sets.items[i];
        if (independence->setters[negation_of(term)] == 0 &&
            bdd_and(action->guard, literal(term_fact(term), term_wants_held(term))) == bddfalse) {
            return true;
        }
    }
    return false;
}

// An action that always flips a bit can be taken only as often as that is flipped back.
static void discount_finite_actions(Independence *independence) {
    const Tables *tables = independence->tables;
    uint64_t *is_finite = new_bits(tables->arena, tables->actions.count);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        for (uint32_t i = 0; i < tables->actions.count; i++) {
            const IndexList *terms = &independence->future->terms[i];
            if (!bit_test(is_finite, i) && can_run_out(independence, &tables->actions.items[i])) {
                bit_set(is_finite, i);
                for (uint32_t k = 0; k < terms->count; k++) {
                    independence->setters[terms->items[k]]--;
                }
            }
        }
    }
}

static void find_ways_to_menus(Independence *independence) {
    const Tables *tables = independence->tables;
    IndexList *queue = &independence->pending;
    for (uint32_t i = 0; i < tables->stand_count; i++) {
        if (tables->stands[i].is_menu) {
            bit_set(independence->leads_to_menu, i);
            ARENA_PUSH(tables->arena, *queue, i);
        }
    }
    while (queue->count > 0) {
        const IndexList *entries = &tables->stands[queue->items[--queue->count]].entries;
        for (uint32_t i = 0; i < entries->count; i++) {
            const Action *walk = &tables->actions.items[entries->items[i]];
            if (is_walk(walk) && walk->guard == bddtrue &&
                !bit_test(independence->leads_to_menu, walk->from)) {
                bit_set(independence->leads_to_menu, walk->from);
                ARENA_PUSH(tables->arena, *queue, walk->from);
            }
        }
    }
}

void qs_init_independence(Independence *independence, Tables *tables) {
    Arena *arena = tables->arena;
    *independence = (Independence){tables,
                                   qs_new_future(tables),
                                   ARENA_ARRAY(arena, ActionNotes, tables->actions.count),
                                   ARENA_ARRAY(arena, IndexList, tables->bit_count),
                                   ARENA_ARRAY(arena, uint32_t, 2 * (size_t)tables->bit_count + 1),
                                   new_bits(arena, 2 * (size_t)tables->bit_count),
                                   new_bits(arena, tables->stand_count),
                                   .is_joined = new_bits(arena, tables->stand_count)};
    for (uint32_t i = 0; i < tables->actions.count; i++) {
        note_action(independence, i);
    }
    discount_finite_actions(independence);
    find_ways_to_menus(independence);
}

bool qs_makes_progress(const Independence *independence, const Action *action,
                       const uint64_t *bits) {
    for (uint32_t i = 0; i < action->sets.count; i++) {
        Term term = action->sets.items[i];
        if (bit_test(bits, term_fact(term)) != term_wants_held(term) &&
            independence->setters[negation_of(term)] == 0) {
            return true;
        }
    }
    return false;
}

// Where the action can be taken and makes the set false. It isn't held.
static BDD spoiling(const Action *action, BDD set) {
    BDD where = bdd_addref(qs_before_action(action, set));
    hold(&where, bdd_apply(set, where, bddop_diff));
    hold(&where, bdd_and(where, action->guard));
    return bdd_delref(where);
}

bool qs_may_spoil(const Independence *independence, uint32_t action, const Target *target) {
    const Tables *tables = independence->tables;
    BDD tried = bddtrue;
    for (uint32_t i = 0; i < target->goals.count; i++) {
        BDD holds = tables->goals.items[target->goals.items[i]].holds;
        if (holds != tried && spoiling(&tables->actions.items[action], holds) != bddfalse) {
            return true;
        }
        tried = holds;
    }
    return false;
}

static bool sets_what_is_added_to(const Tables *tables, const Action *setter, const Action *adder) {
    for (uint32_t i = 0; i < adder->additions.count; i++) {
        uint32_t slot = tables->additions.items[adder->additions.items[i]].slot;
        for (uint32_t k = 0; k < setter->sets.count; k++) {
            if (tables->slot_of_bit[term_fact(setter->sets.items[k])] == slot) {
                return true;
            }
        }
    }
    return false;
}

static bool additions_commute(const Tables *tables, const Addition *a, const Addition *b) {
    for (uint32_t i = 0; a != b && a->slot == b->slot && i < tables->columns[a->slot].values.count;
         i++) {
        if (a->next[b->next[i]] != b->next[a->next[i]]) {
            return false;
        }
    }
    return true;
}

static bool writes_commute(const Tables *tables, const Action *a, const Action *b) {
    if (bdd_and(a->assignment, b->assignment) == bddfalse || sets_what_is_added_to(tables, a, b) ||
        sets_what_is_added_to(tables, b, a)) {
        return false;
    }
    for (uint32_t i = 0; i < a->additions.count; i++) {
        for (uint32_t k = 0; k < b->additions.count; k++) {
            if (!additions_commute(tables, &tables->additions.items[a->additions.items[i]],
                                   &tables->additions.items[b->additions.items[k]])) {
                return false;
            }
        }
    }
    return true;
}

// Where the one action can be taken and disables the other. It isn't held.
static BDD disabling(const Independence *independence, uint32_t index, uint32_t other) {
    const Action *actions = independence->tables->actions.items;
    const IndexList *writes = &independence->notes[index].writes;
    for (uint32_t i = 0; i < writes->count; i++) {
        if (lists(&independence->future->reads[other], writes->items[i])) {
            return spoiling(&actions[index], actions[other].guard);
        }
    }
    return bddfalse;
}

static void add_conflict(Independence *independence, Conflicts *conflicts, Conflict conflict) {
    if (conflict.when != bddfalse) {
        bdd_addref(conflict.when);
        ARENA_PUSH(independence->tables->arena, *conflicts, conflict);
    }
}

static void add_rivals(Independence *independence, uint32_t index, const IndexList *rivals,
                       IndexMap *known) {
    const Tables *tables = independence->tables;
    const Action *action = &tables->actions.items[index];
    for (uint32_t i = 0; i < rivals->count; i++) {
        const Action *rival = &tables->actions.items[rivals->items[i]];
        if (rival == action || index_map_get(known, rivals->items[i]) != NONE) {
            continue;
        }
        qs_index_map_put(known, &tables->arena->allocator, rivals->items[i], 0);
        Conflicts *conflicts = &independence->notes[index].conflicts;
        if (writes_commute(tables, action, rival)) {
            add_conflict(independence, conflicts,
                         (Conflict){rivals->items[i], NONE,
                                    disabling(independence, index, rivals->items[i])});
            add_conflict(independence, conflicts,
                         (Conflict){rivals->items[i], NONE,
                                    disabling(independence, rivals->items[i], index)});
        } else {
            add_conflict(independence, conflicts,
                         (Conflict){rivals->items[i], NONE, bdd_and(action->guard, rival->guard)});
        }
    }
}

static void find_conflicts(Independence *independence, uint32_t index) {
    const Tables *tables = independence->tables;
    const Action *action = &tables->actions.items[index];
    ActionNotes *notes = &independence->notes[index];
    IndexMap known = {0};
    notes->has_conflicts = true;
    for (uint32_t i = 0; i < notes->writes.count; i++) {
        add_rivals(independence, index, &independence->future->readers[notes->writes.items[i]],
                   &known);
        add_rivals(independence, index, &independence->writers[notes->writes.items[i]], &known);
    }
    for (uint32_t i = 0; i < independence->future->reads[index].count; i++) {
        add_rivals(independence, index,
                   &independence->writers[independence->future->reads[index].items[i]], &known);
    }
    qs_index_map_release(&known, &tables->arena->allocator);
    for (uint32_t i = 0; i < independence->endings.count; i++) {
        const Action *ending = &tables->actions.items[independence->endings.items[i]];
        add_conflict(independence, &notes->to_outcome,
                     (Conflict){NONE, ending->from, spoiling(action, ending->guard)});
    }
    BDD is_doomed = tables->stands[0].is_doomed;
    add_conflict(independence, &notes->to_outcome,
                 (Conflict){NONE, NONE, spoiling(action, is_doomed)});
    add_conflict(independence, &notes->to_outcome,
                 (Conflict){NONE, NONE, spoiling(action, bdd_addref(bdd_not(is_doomed)))});
}

static bool is_threat(Independence *independence, Conflict conflict) {
    return (conflict.action == NONE || bit_test(independence->future->may_take, conflict.action)) &&
           (conflict.stand == NONE || bit_test(independence->future->may_visit, conflict.stand)) &&
           qs_may_be(independence->future, conflict.when, bddtrue);
}

static bool has_threat(Independence *independence, const Conflicts *conflicts) {
    for (uint32_t i = 0; i < conflicts->count; i++) {
        if (is_threat(independence, conflicts->items[i])) {
            return true;
        }
    }
    return false;
}

// Marks the stands from which walks that stay open throughout F lead to this one. It stops at the
// goal, which may be NONE, and gives whether it has got there.
static bool join_stands(Independence *independence, uint32_t stand, uint32_t goal) {
    const Tables *tables = independence->tables;
    IndexList *queue = &independence->pending;
    clear_bits(independence->is_joined, tables->stand_count);
    bit_set(independence->is_joined, stand);
    queue->count = 0;
    ARENA_PUSH(tables->arena, *queue, stand);
    for (uint32_t at = 0; at < queue->count && stand != goal; at++) {
        const IndexList *walks = &tables->stands[queue->items[at]].entries;
        for (uint32_t i = 0; i < walks->count; i++) {
            const Action *walk = &tables->actions.items[walks->items[i]];
            if (!is_walk(walk) || bit_test(independence->is_joined, walk->from) ||
                !(walk->from == goal || bit_test(independence->future->may_visit, walk->from)) ||
                qs_may_be(independence->future, walk->guard, bddfalse)) {
                continue;
            }
            if (walk->from == goal) {
                return true;
            }
            bit_set(independence->is_joined, walk->from);
            ARENA_PUSH(tables->arena, *queue, walk->from);
        }
    }
    return stand == goal;
}

// Condition 4.
static bool walks_replace_twins(Independence *independence, uint32_t index) {
    const Tables *tables = independence->tables;
    Future *future = independence->future;
    const Action *action = &tables->actions.items[index];
    size_t size = words_for(2 * (size_t)tables->bit_count) * sizeof(uint64_t);
    memcpy(independence->before_action, future->may_hold, size);
    for (uint32_t i = 0; i < action->sets.count; i++) {
        bit_clear(future->may_hold, negation_of(action->sets.items[i]));
    }
    for (uint32_t i = 0; i < future->terms[index].count; i++) {
        bit_set(future->may_hold, future->terms[index].items[i]);
    }
    bool do_so = join_stands(independence, action->from, action->to);
    for (uint32_t i = 0; do_so && i < future->twins_met.count; i++) {
        const Action *twin = &tables->actions.items[future->twins_met.items[i]];
        do_so = join_stands(independence, twin->to, twin->from);
    }
    memcpy(future->may_hold, independence->before_action, size);
    return do_so;
}

static bool never_closes(const Independence *independence, uint32_t walk) {
    const Action *actions = independence->tables->actions.items;
    const IndexList *reads = &independence->future->reads[walk];
    for (uint32_t i = 0; i < reads->count; i++) {
        const IndexList *writers = &independence->writers[reads->items[i]];
        for (uint32_t k = 0; k < writers->count; k++) {
            if (spoiling(&actions[writers->items[k]], actions[walk].guard) != bddfalse) {
                return false;
            }
        }
    }
    return true;
}

bool qs_is_reversible(Independence *independence, uint32_t index) {
    const Tables *tables = independence->tables;
    const Action *action = &tables->actions.items[index];
    const IndexList *exits = &tables->stands[action->to].actions;
    ActionNotes *notes = &independence->notes[index];
    for (uint32_t i = 0; !notes->is_judged_reversible && i < exits->count; i++) {
        const Action *back = &tables->actions.items[exits->items[i]];
        if (is_walk(back) && back->to == action->from &&
            never_closes(independence, exits->items[i])) {
            BDD is_open = bdd_addref(qs_before_action(action, back->guard));
            BDD is_taken = qs_invariant_of(tables, action->from, action->to);
            hold(&is_taken, bdd_and(is_taken, action->guard));
            notes->is_reversible |= bdd_imp(is_taken, is_open) == bddtrue;
        }
    }
    notes->is_judged_reversible = true;
    return notes->is_reversible;
}

static bool can_always_return(Independence *independence, uint32_t stand, uint32_t home) {
    const Tables *tables = independence->tables;
    join_stands(independence, home, NONE);
    for (uint32_t i = NONE; (i = bit_next(independence->future->may_take,
                                          words_for(tables->actions.count), i + 1)) != NONE;) {
        const Action *action = &tables->actions.items[i];
        if (action->to != action->from && !bit_test(independence->is_joined, action->to) &&
            !qs_is_reversible(independence, i)) {
            return false;
        }
    }
    return bit_test(independence->is_joined, stand);
}

static bool threatens_target(Independence *independence, const Action *action,
                             const Target *target) {
    for (uint32_t i = 0; i < target->goals.count; i++) {
        const Goal *goal = &independence->tables->goals.items[target->goals.items[i]];
        if (is_threat(independence, (Conflict){NONE, goal->stand, spoiling(action, goal->holds)})) {
            return true;
        }
    }
    return false;
}

bool qs_is_harmless(Independence *independence, const uint64_t *bits, uint32_t stand,
                    uint32_t index, const Target *target) {
    const Tables *tables = independence->tables;
    const Action *action = &tables->actions.items[index];
    ActionNotes *notes = &independence->notes[index];
    if (!target && (!bit_test(independence->leads_to_menu, action->to) ||
                    changes_marks(tables, action, false))) {
        return false;
    }
    if (!notes->has_conflicts) {
        find_conflicts(independence, index);
    }
    qs_foresee(independence->future, bits, stand, index);
    if (has_threat(independence, &notes->conflicts) ||
        (target ? threatens_target(independence, action, target)
                : has_threat(independence, &notes->to_outcome))) {
        return false;
    }
    return walks_replace_twins(independence, index) &&
           (target || can_always_return(independence, stand, action->from));
}
