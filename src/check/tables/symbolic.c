// The BDD engine. It asks of sets of states what search/judge.c asks of a graph: a state is safe if
// any edges lead from it to a finish, refills included; and it is won if sure edges do.
#include "check/tables/fixpoints.h"

typedef struct Symbolic {
    Tables *tables;
    Solver solver;
    Reach all, real, undoomed;
    Reach playable;     // made when a witness needs it
    uint64_t *has_menu; // by region
    BDD **leads_to;     // by target: for a doom, once it is needed
    Aftermath aftermath;
} Symbolic;

static uint32_t region_of(const Symbolic *search, uint32_t stand) {
    return search->solver.regions[stand];
}

static bool meets(const Symbolic *search, const Reach *reach, uint32_t stand, BDD states) {
    BDD set = reach->sets[region_of(search, stand)];
    return set != bddfalse && bdd_and(set, states) != bddfalse;
}

// A way of sure actions is the likeliest to be playable.
static void find_steps(Symbolic *search, const Reach *reach, Trace *trace, bool are_optional) {
    if (search->tables->has_unsure_actions && !search->playable.sets) {
        search->playable = qs_spread_forward(&search->solver, SCOPE_PLAYABLE);
    }
    if (search->playable.sets && meets(search, &search->playable, trace->end, trace->goal)) {
        reach = &search->playable;
    }
    qs_trace_back(&search->solver, reach, trace, are_optional);
}

static void find_targets(Symbolic *search) {
    Tables *tables = search->tables;
    for (uint32_t i = 0; i < tables->goals.count; i++) {
        const Goal *goal = &tables->goals.items[i];
        Target *target = &tables->targets.items[goal->target];
        const Reach *reach = target->kind == TARGET_GAP ? &search->all : &search->real;
        if (target->is_reached || !meets(search, reach, goal->stand, goal->holds)) {
            continue;
        }
        qs_reach_target(tables, target);
        if (target->kind == TARGET_CLAIM) {
            Trace trace = {.end = goal->stand, .goal = goal->holds, .last = goal->last};
            find_steps(search, reach, &trace, true);
            qs_add_trace(tables, &trace, (Claim)target->detail, target->subject);
        }
    }
}

// The fewest marks that a state of the set lacks.
static uint32_t least_lacking(const Tables *tables, BDD set, IndexMap *known) {
    if (is_constant_bdd(set)) {
        return set == bddtrue ? 0 : NONE / 2;
    }
    uint32_t least = index_map_get(known, (uint64_t)set);
    if (least == NONE) {
        uint32_t without = least_lacking(tables, bdd_low(set), known) + tables->marks[bdd_var(set)];
        least = least_lacking(tables, bdd_high(set), known);
        least = MIN(least, without);
        qs_index_map_put(known, &tables->arena->allocator, (uint64_t)set, least);
    }
    return least;
}

static void find_best_progress(Symbolic *search) {
    const Tables *tables = search->tables;
    const BDD *sets = search->real.sets;
    IndexMap known = {0};
    uint32_t least = NONE;
    uint64_t all = 0;
    for (uint32_t bit = 0; bit < tables->bit_count; bit++) {
        all += tables->marks[bit];
    }
    for (uint32_t i = 0; i < tables->stand_count && least > 0; i++) {
        uint32_t lacking = all == 0 ? 0 : least_lacking(tables, sets[i], &known);
        least = MIN(least, lacking);
    }
    for (uint32_t i = 0; i < tables->actions.count && least > 0; i++) {
        const Action *action = &tables->actions.items[i];
        if (action->to == NONE && !action->is_refill) {
            BDD after = qs_after_action(tables, action, sets[region_of(search, action->from)]);
            uint32_t lacking = least_lacking(tables, after, &known);
            least = MIN(least, lacking);
        }
    }
    tables->checker->evidence.best_marks = tables->fixed_marks + all - least;
}

// Gives whether there is one.
static bool find_win(Symbolic *search, bool only_sure) {
    Tables *tables = search->tables;
    for (uint32_t i = 0; i < tables->actions.count; i++) {
        const Action *action = &tables->actions.items[i];
        bool counts = wins(tables, action) && (action->is_sure || !only_sure);
        for (uint32_t k = 0; counts && k < action->edges.count; k++) {
            const Edge *edge = &action->edges.items[k];
            if (meets(search, &search->real, action->from, edge->guard)) {
                Trace trace = {.end = action->from, .goal = edge->guard, .last = edge};
                find_steps(search, &search->real, &trace, true);
                qs_add_trace(tables, &trace, CLAIM_WIN, 0);
                return true;
            }
        }
    }
    return false;
}

// ---- Traps ----

static Reachability can_reach(void *context, const Target *doom, const uint64_t *bits,
                              uint32_t stand) {
    Symbolic *search = context;
    const Tables *tables = search->tables;
    BDD **sets = &search->leads_to[doom - tables->targets.items];
    if (!*sets) {
        *sets = new_sets(&search->solver);
        for (uint32_t i = 0; i < doom->goals.count; i++) {
            const Goal *goal = &tables->goals.items[doom->goals.items[i]];
            uint32_t region = region_of(search, goal->stand);
            add_states(&(*sets)[region],
                       bdd_addref(bdd_and(goal->holds, search->real.sets[region])));
        }
        qs_spread_back_within(&search->solver, *sets, search->real.sets, SCOPE_REAL);
    }
    return holds_in((*sets)[region_of(search, stand)], bits) ? IN_REACH : OUT_OF_REACH;
}

// `brink` is where the action loses the game.
static void add_losses(Symbolic *search, Claim claim, uint32_t index, BDD brink) {
    Tables *tables = search->tables;
    const Action *action = &tables->actions.items[index];
    for (uint32_t i = 0; i < action->edges.count; i++) {
        const Edge *edge = &action->edges.items[i];
        Trace trace = {
            .end = action->from, .goal = bdd_addref(bdd_and(brink, edge->guard)), .last = edge};
        if (trace.goal != bddfalse && qs_note_loss(tables, claim, edge)) {
            if (!search->aftermath.future) {
                search->aftermath = (Aftermath){qs_new_future(tables), can_reach, search};
            }
            // Without some steps, a play might go through a doomed state.
            find_steps(search, &search->undoomed, &trace, !tables->has_doom);
            qs_add_loss(tables, &trace, claim, index, &search->aftermath);
        }
        bdd_delref(trace.goal);
    }
}

// A move from a safe state to one that isn't, and from which a stuck state follows. Gives whether
// there is any.
static bool find_losses(Symbolic *search, const BDD *is_safe, Claim claim) {
    Tables *tables = search->tables;
    const BDD *undoomed = search->undoomed.sets;
    BDD *is_unsafe = new_sets(&search->solver);
    BDD *is_lost = new_sets(&search->solver);
    bool has_any = false;
    for (uint32_t i = 0; i < tables->stand_count; i++) {
        hold(&is_unsafe[i], bdd_apply(undoomed[i], is_safe[i], bddop_diff));
        if (claim == CLAIM_ENDLESS || bit_test(search->has_menu, i)) {
            hold(&is_lost[i], is_unsafe[i]);
        }
        has_any |= is_lost[i] != bddfalse;
    }
    qs_spread_back_within(&search->solver, is_lost, is_unsafe, SCOPE_REAL);
    if (holds_in(is_lost[region_of(search, 0)], tables->start) &&
        qs_note_loss(tables, claim, NULL)) {
        qs_add_loss(tables, &(Trace){.goal = bddtrue}, claim, NONE, NULL);
    }
    for (uint32_t i = 0; has_any && i < tables->actions.count; i++) {
        const Action *action = &tables->actions.items[i];
        if (action->to == NONE || action->is_refill ||
            is_lost[region_of(search, action->to)] == bddfalse) {
            continue;
        }
        uint32_t from = region_of(search, action->from);
        BDD brink =
            qs_part_leading_to(action, is_safe[from], is_lost[region_of(search, action->to)]);
        hold(&brink, bdd_and(brink, undoomed[from]));
        if (brink != bddfalse) {
            add_losses(search, claim, i, brink);
        }
        bdd_delref(brink);
    }
    return has_any;
}

// The states from which actions of that scope lead to a finish.
static BDD *states_that_finish(Symbolic *search, Scope scope) {
    const Tables *tables = search->tables;
    BDD *sets = new_sets(&search->solver);
    for (uint32_t i = 0; i < tables->actions.count; i++) {
        const Action *action = &tables->actions.items[i];
        uint32_t from = region_of(search, action->from);
        if (finishes(tables, action) && (action->is_sure || scope != SCOPE_SURE)) {
            add_states(&sets[from], qs_part_leading_to(action, search->all.sets[from], bddtrue));
        }
    }
    return qs_spread_back_within(&search->solver, sets, search->all.sets, scope);
}

// The states that aren't in a conversation with options, or that lead out of it.
static BDD *states_that_leave(Symbolic *search) {
    const Tables *tables = search->tables;
    const BDD *all = search->all.sets;
    BDD *sets = new_sets(&search->solver);
    for (uint32_t i = 0; i < tables->stand_count; i++) {
        uint32_t region = region_of(search, i);
        BDD is_talking =
            bit_test(search->has_menu, region) ? bddfalse : tables->stands[i].has_options;
        add_states(&sets[region], bdd_addref(bdd_apply(all[region], is_talking, bddop_diff)));
    }
    for (uint32_t i = 0; i < tables->actions.count; i++) {
        const Action *action = &tables->actions.items[i];
        uint32_t from = region_of(search, action->from);
        if (action->to == NONE && sets[from] != all[from]) {
            add_states(&sets[from], qs_part_leading_to(action, all[from], bddtrue));
        }
    }
    return qs_spread_back_within(&search->solver, sets, all, SCOPE_ALL);
}

static bool covers_all_play(const Symbolic *search, const BDD *is_won) {
    for (uint32_t i = 0; i < search->tables->stand_count; i++) {
        if (bit_test(search->has_menu, i) &&
            bdd_imp(search->undoomed.sets[i], is_won[i]) != bddtrue) {
            return false;
        }
    }
    return true;
}

static bool is_surely_won(Symbolic *search) {
    BDD *is_won = states_that_finish(search, SCOPE_SURE);
    if (!covers_all_play(search, is_won)) {
        qs_attract(&search->solver, is_won, search->all.sets);
    }
    return covers_all_play(search, is_won);
}

void qs_search_symbolically(Tables *tables) {
    Symbolic search = {tables, .has_menu = new_bits(tables->arena, tables->stand_count),
                       .leads_to = ARENA_ARRAY(tables->arena, BDD *, tables->targets.count)};
    Solver *solver = &search.solver;
    search.all = qs_open_solver(solver, tables);
    search.real = tables->has_refills ? qs_spread_forward(solver, SCOPE_REAL) : search.all;
    search.undoomed = tables->has_doom ? qs_spread_forward(solver, SCOPE_UNDOOMED) : search.real;
    for (uint32_t i = 0; i < tables->stand_count; i++) {
        if (tables->stands[i].is_menu) {
            bit_set(search.has_menu, region_of(&search, i));
        }
    }
    find_targets(&search);
    find_best_progress(&search);
    bool has_win = find_win(&search, true) || find_win(&search, false);
    if (!has_win && qs_has_winning_ending(tables->image)) {
        return;
    }
    bool has_losses =
        has_win && find_losses(&search, states_that_finish(&search, SCOPE_ALL), CLAIM_TRAP);
    has_losses |= find_losses(&search, states_that_leave(&search), CLAIM_ENDLESS);
    if (has_win && !has_losses && tables->has_unsure_actions && !is_surely_won(&search)) {
        qs_abandon(TIMING_IN_DOUBT, 0);
    }
}
