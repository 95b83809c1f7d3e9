#include "check/tables/future.h"

static void note_action(Future *future, uint32_t index) {
    const Tables *tables = future->tables;
    const Action *action = &tables->actions.items[index];
    IndexList *terms = &future->terms[index];
    for (BDD rest = bdd_support(action->guard); !is_constant_bdd(rest); rest = bdd_high(rest)) {
        ARENA_PUSH(tables->arena, future->reads[index], (uint32_t)bdd_var(rest));
        ARENA_PUSH(tables->arena, future->readers[bdd_var(rest)], index);
    }
    LIST_COPY(&tables->arena->allocator, *terms, action->sets);
    for (uint32_t i = 0; i < action->additions.count; i++) {
        const Column *column =
            &tables->columns[tables->additions.items[action->additions.items[i]].slot];
        for (uint32_t k = 0; k < column->bit_count; k++) {
            ARENA_PUSH(tables->arena, *terms, term_of(bit_of(column, k), false));
            ARENA_PUSH(tables->arena, *terms, term_of(bit_of(column, k), true));
        }
    }
}

static void find_twins(Future *future) {
    const Tables *tables = future->tables;
    Table by_writes = {0};
    IndexList key = {0};
    for (uint32_t i = 0; i < tables->actions.count; i++) {
        const Action *action = &tables->actions.items[i];
        LIST_COPY(&tables->arena->allocator, key, action->sets);
        for (uint32_t k = 0; k < action->additions.count; k++) {
            ARENA_PUSH(tables->arena, key, ~action->additions.items[k]);
        }
        uint32_t *first = qs_table_slot(&by_writes, tables->arena, words_as_key(&key));
        future->first_twin[i] = *first = MIN(*first, i);
    }
}

Future *qs_new_future(const Tables *tables) {
    Arena *arena = tables->arena;
    Future *future = ARENA_NEW(arena, Future);
    *future = (Future){tables,
                       ARENA_ARRAY(arena, IndexList, tables->actions.count),
                       ARENA_ARRAY(arena, IndexList, tables->actions.count),
                       ARENA_ARRAY(arena, uint32_t, tables->actions.count),
                       ARENA_ARRAY(arena, IndexList, tables->bit_count),
                       .may_hold = new_bits(arena, 2 * (size_t)tables->bit_count),
                       .may_visit = new_bits(arena, tables->stand_count),
                       .may_take = new_bits(arena, tables->actions.count)};
    for (uint32_t i = 0; i < tables->actions.count; i++) {
        if (tables->actions.items[i].to != NONE) {
            note_action(future, i);
        }
    }
    find_twins(future);
    return future;
}

static bool leads_to(Future *future, BDD node, BDD wanted) {
    while (!is_constant_bdd(node)) {
        uint32_t bit = (uint32_t)bdd_var(node);
        bool may_be_clear = bit_test(future->may_hold, term_of(bit, false));
        if (may_be_clear && bit_test(future->may_hold, term_of(bit, true))) {
            while (future->marks.count <= (uint32_t)node) {
                ARENA_PUSH(future->tables->arena, future->marks, 0);
            }
            if (future->marks.items[node] == future->search) {
                return false;
            }
            future->marks.items[node] = future->search;
            if (leads_to(future, bdd_high(node), wanted)) {
                return true;
            }
        }
        node = may_be_clear ? bdd_low(node) : bdd_high(node);
    }
    return node == wanted;
}

bool qs_may_be(Future *future, BDD set, BDD wanted) {
    future->search++;
    return leads_to(future, set, wanted);
}

static void consider(Future *future, const IndexList *actions) {
    for (uint32_t i = 0; i < actions->count; i++) {
        ARENA_PUSH(future->tables->arena, future->pending, actions->items[i]);
    }
}

static void allow_stand(Future *future, uint32_t stand) {
    if (!bit_test(future->may_visit, stand)) {
        bit_set(future->may_visit, stand);
        consider(future, &future->tables->stands[stand].actions);
    }
}

static void allow_action(Future *future, uint32_t index) {
    const IndexList *terms = &future->terms[index];
    bit_set(future->may_take, index);
    allow_stand(future, future->tables->actions.items[index].to);
    for (uint32_t i = 0; i < terms->count; i++) {
        if (!bit_test(future->may_hold, terms->items[i])) {
            bit_set(future->may_hold, terms->items[i]);
            consider(future, &future->readers[term_fact(terms->items[i])]);
        }
    }
}

void qs_foresee(Future *future, const uint64_t *bits, uint32_t stand, uint32_t without) {
    const Tables *tables = future->tables;
    clear_bits(future->may_hold, 2 * (size_t)tables->bit_count);
    clear_bits(future->may_visit, tables->stand_count);
    clear_bits(future->may_take, tables->actions.count);
    for (uint32_t bit = 0; bit < tables->bit_count; bit++) {
        bit_set(future->may_hold, term_of(bit, bit_test(bits, bit)));
    }
    future->pending.count = future->twins_met.count = 0;
    allow_stand(future, stand);
    for (uint32_t at = 0; at < future->pending.count; at++) {
        uint32_t index = future->pending.items[at];
        const Action *action = &tables->actions.items[index];
        if (action->to == NONE || action->is_refill || bit_test(future->may_take, index) ||
            !bit_test(future->may_visit, action->from) ||
            !qs_may_be(future, action->guard, bddtrue)) {
            continue;
        }
        if (without == NONE || future->first_twin[index] != future->first_twin[without]) {
            allow_action(future, index);
        } else if (!lists(&future->twins_met, index)) {
            ARENA_PUSH(tables->arena, future->twins_met, index);
        }
    }
    future->effort += future->pending.count;
}

bool qs_may_meet(Future *future, const Target *target) {
    for (uint32_t i = 0; i < target->goals.count; i++) {
        const Goal *goal = &future->tables->goals.items[target->goals.items[i]];
        if (bit_test(future->may_visit, goal->stand) && qs_may_be(future, goal->holds, bddtrue)) {
            return true;
        }
    }
    return false;
}
