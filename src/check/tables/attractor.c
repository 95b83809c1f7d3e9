// The attractor of search/sure.c, on sets of states. For each move, it starts from the states where
// the move is good, and drops those from which an event leads to one that is neither won nor still
// in the set. What is left is won.
#include "check/tables/fixpoints.h"

// Edges of one action that have the same part to play.
typedef struct Branch {
    const Action *action;
    BDD guard;
    uint32_t spared; // of a threat: the move that it is none to, or NONE
} Branch;

typedef LIST(Branch) Branches;

typedef struct Contender {
    uint32_t move;
    IndexList bundles, stands;
    uint32_t tried_at;
} Contender;

typedef struct Attractor {
    Solver *solver;
    Tables *tables;
    const BDD *all;
    BDD *is_won;        // by region
    uint32_t *grown_at; // likewise
    uint32_t now;
    BDD *stays_good;    // by stand, for the present move
    Branches *outcomes; // by bundle
    Branches *threats;  // by stand
    LIST(Contender) contenders;
} Attractor;

static void add_branch(Arena *arena, Branches *branches, Branch branch) {
    for (uint32_t i = branches->count; i-- > 0 && branches->items[i].action == branch.action;) {
        if (branches->items[i].spared == branch.spared) {
            hold(&branches->items[i].guard, bdd_or(branches->items[i].guard, branch.guard));
            return;
        }
    }
    bdd_addref(branch.guard);
    ARENA_PUSH(arena, *branches, branch);
}

static void add_bundle(Attractor *attractor, IndexMap *by_move, uint32_t index) {
    Arena *arena = attractor->tables->arena;
    const Bundle *bundle = &attractor->tables->bundles.items[index];
    if (index_map_get(by_move, bundle->move) == NONE) {
        qs_index_map_put(by_move, &arena->allocator, bundle->move, attractor->contenders.count);
        ARENA_PUSH(arena, attractor->contenders, (Contender){.move = bundle->move});
    }
    Contender *contender = &attractor->contenders.items[index_map_get(by_move, bundle->move)];
    ARENA_PUSH(arena, contender->bundles, index);
    if (!lists(&contender->stands, bundle->stand)) {
        ARENA_PUSH(arena, contender->stands, bundle->stand);
    }
}

// The last actions go first, as in any search back from the endings.
static void sort_edges(Attractor *attractor) {
    const Tables *tables = attractor->tables;
    IndexMap by_move = {0};
    for (uint32_t i = tables->actions.count; i-- > 0;) {
        const Action *action = &tables->actions.items[i];
        for (const Edge *edge = action->edges.items;
             edge < action->edges.items + action->edges.count; edge++) {
            bool is_sure = edge->bundle != NONE;
            if (is_sure && attractor->outcomes[edge->bundle].count == 0) {
                add_bundle(attractor, &by_move, edge->bundle);
            }
            if (is_sure) {
                add_branch(tables->arena, &attractor->outcomes[edge->bundle],
                           (Branch){action, edge->guard, NONE});
            }
            if (edge->successor->sureness & IS_EVENT) {
                add_branch(tables->arena, &attractor->threats[action->from],
                           (Branch){action, edge->guard,
                                    is_sure ? tables->bundles.items[edge->bundle].move : NONE});
            }
        }
    }
}

static uint32_t region_of(const Attractor *attractor, uint32_t stand) {
    return attractor->solver->regions[stand];
}

// Takes out of the set the states from which the branch leads to none that is won, or in `others`.
static void keep_leading_on(const Attractor *attractor, BDD *set, const Branch *branch,
                            const BDD *others) {
    const Action *action = branch->action;
    BDD part = bdd_addref(bdd_and(*set, branch->guard));
    if (part != bddfalse && action->to != NONE) {
        BDD after = bdd_addref(bdd_or(attractor->is_won[region_of(attractor, action->to)],
                                      others ? others[action->to] : bddfalse));
        hold(&after, qs_before_action(action, after));
        hold(&part, bdd_apply(part, after, bddop_diff));
        bdd_delref(after);
    }
    if (!finishes(attractor->tables, action)) {
        hold(set, bdd_apply(*set, part, bddop_diff));
    }
    bdd_delref(part);
}

// It lets go of `more`.
static void win(Attractor *attractor, uint32_t stand, BDD more) {
    if (add_states(&attractor->is_won[region_of(attractor, stand)], more)) {
        attractor->grown_at[region_of(attractor, stand)] = ++attractor->now;
    }
}

static void find_good_states(Attractor *attractor, uint32_t index) {
    const Bundle *bundle = &attractor->tables->bundles.items[index];
    const Branches *outcomes = &attractor->outcomes[index];
    uint32_t region = region_of(attractor, bundle->stand);
    if (attractor->is_won[region] == attractor->all[region]) {
        return;
    }
    BDD good = bddfalse;
    for (uint32_t i = 0; i < outcomes->count; i++) {
        hold(&good, bdd_or(good, outcomes->items[i].guard));
    }
    hold(&good, bdd_apply(good, bundle->is_spoiled, bddop_diff));
    hold(&good, bdd_and(good, attractor->all[region]));
    hold(&good, bdd_apply(good, attractor->is_won[region], bddop_diff));
    for (uint32_t i = 0; i < outcomes->count; i++) {
        keep_leading_on(attractor, &good, &outcomes->items[i], NULL);
    }
    win(attractor, bundle->stand, bdd_addref(bdd_apply(good, bundle->takes_time, bddop_diff)));
    add_states(&attractor->stays_good[bundle->stand], good);
}

static void contend(Attractor *attractor, Contender *contender) {
    BDD *stays_good = attractor->stays_good;
    contender->tried_at = attractor->now;
    for (uint32_t i = 0; i < contender->bundles.count; i++) {
        find_good_states(attractor, contender->bundles.items[i]);
    }
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        for (uint32_t i = 0; i < contender->stands.count; i++) {
            uint32_t stand = contender->stands.items[i];
            const Branches *threats = &attractor->threats[stand];
            BDD before = bdd_addref(stays_good[stand]);
            for (uint32_t k = 0; k < threats->count && stays_good[stand] != bddfalse; k++) {
                if (threats->items[k].spared != contender->move) {
                    keep_leading_on(attractor, &stays_good[stand], &threats->items[k], stays_good);
                }
            }
            has_shrunk |= stays_good[stand] != before;
            bdd_delref(before);
        }
    }
    for (uint32_t i = 0; i < contender->stands.count; i++) {
        win(attractor, contender->stands.items[i], stays_good[contender->stands.items[i]]);
        stays_good[contender->stands.items[i]] = bddfalse;
    }
}

static bool leads_to_news(const Attractor *attractor, const Branches *branches, uint32_t since) {
    for (uint32_t i = 0; i < branches->count; i++) {
        uint32_t to = branches->items[i].action->to;
        if (to != NONE && attractor->grown_at[region_of(attractor, to)] > since) {
            return true;
        }
    }
    return since == 0;
}

static bool has_news(const Attractor *attractor, const Contender *contender) {
    bool has = false;
    for (uint32_t i = 0; i < contender->bundles.count && !has; i++) {
        has = leads_to_news(attractor, &attractor->outcomes[contender->bundles.items[i]],
                            contender->tried_at);
    }
    for (uint32_t i = 0; i < contender->stands.count && !has; i++) {
        has = leads_to_news(attractor, &attractor->threats[contender->stands.items[i]],
                            contender->tried_at);
    }
    return has;
}

void qs_attract(Solver *solver, BDD *is_won, const BDD *all) {
    Tables *tables = solver->tables;
    Attractor attractor = {solver,
                           tables,
                           all,
                           is_won,
                           ARENA_ARRAY(tables->arena, uint32_t, tables->stand_count),
                           1,
                           new_sets(solver),
                           ARENA_ARRAY(tables->arena, Branches, tables->bundles.count),
                           .threats = ARENA_ARRAY(tables->arena, Branches, tables->stand_count)};
    sort_edges(&attractor);
    for (uint32_t before = 0; before != attractor.now;) {
        before = attractor.now;
        for (uint32_t i = 0; i < attractor.contenders.count; i++) {
            if (has_news(&attractor, &attractor.contenders.items[i])) {
                contend(&attractor, &attractor.contenders.items[i]);
            }
        }
    }
}
