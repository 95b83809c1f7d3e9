// The search on whole sets of states, as BDDs: one set for each region of the map, where a region
// is what open doors that never close join both ways. Actions are applied one after another, in the
// order in which they depend on each other, to all that has been found so far.
#include "check/tables/model.h"

#include "check/graph.h"

// A region's set grew to this by that action, or NONE at the start.
typedef struct Growth {
    uint32_t region;
    uint32_t action;
    BDD set;
} Growth;

typedef struct Reach {
    BDD *sets; // by region
    LIST(Growth) history;
} Reach;

typedef struct Solver {
    Model *model;
    Arena *arena;
    uint32_t *regions;  // by place: the first place of its region
    uint64_t *has_menu; // by region
    uint64_t *is_next;  // by bit: it stands for a next value
    bool has_doom;
} Solver;

static BDD *new_sets(const Solver *solver) {
    return ARENA_ARRAY(solver->arena, BDD, solver->model->places.count);
}

// Backward, marks the places from which open doors lead to this one. Forward, makes those of them
// that it leads to its region.
static void flood(Solver *solver, uint32_t first, uint32_t *marks, bool is_forward) {
    const Model *model = solver->model;
    uint32_t *labels = is_forward ? solver->regions : marks;
    IndexList queue = {0};
    labels[first] = first;
    ARENA_PUSH(solver->arena, queue, first);
    for (uint32_t at = 0; at < queue.count && !model->doom_depends_on_place; at++) {
        const Stand *stand = &model->places.items[queue.items[at]];
        const IndexList *walks = is_forward ? &stand->actions : &stand->entries;
        for (uint32_t i = 0; i < walks->count; i++) {
            const Action *walk = &model->actions.items[walks->items[i]];
            uint32_t next = is_forward ? walk->to : walk->from;
            if (is_walk(walk) && walk->guard == bddtrue && solver->regions[next] == NONE &&
                (marks[next] == first) == is_forward) {
                labels[next] = first;
                ARENA_PUSH(solver->arena, queue, next);
            }
        }
    }
    LIST_RELEASE(&solver->arena->allocator, queue);
}

static void find_regions(Solver *solver) {
    uint32_t count = solver->model->places.count;
    uint32_t *marks =
        memset(ARENA_ARRAY(solver->arena, uint32_t, count), 0xFF, count * sizeof *marks);
    solver->regions =
        memset(ARENA_ARRAY(solver->arena, uint32_t, count), 0xFF, count * sizeof *marks);
    solver->has_menu = new_bits(solver->arena, count);
    for (uint32_t place = 0; place < count; place++) {
        if (solver->regions[place] == NONE) {
            flood(solver, place, marks, false);
            flood(solver, place, marks, true);
        }
        if (solver->model->places.items[place].choice == NONE) {
            bit_set(solver->has_menu, solver->regions[place]);
        }
    }
}

// It is held.
static BDD after_action(const Model *model, const Action *action, BDD set) {
    BDD after = bdd_addref(bdd_and(action->guard, action->relation));
    hold(&after, bdd_relprod(set, after, action->written));
    if (action->to_next) {
        hold(&after, bdd_replace(after, model->from_next));
    }
    hold(&after, bdd_and(after, action->assignment));
    return after;
}

// The part of the set from which the action leads into `after`. It is held.
static BDD part_leading_to(const Action *action, BDD set, BDD after) {
    BDD part = bdd_addref(action->to == NONE ? after : qs_before_action(action, after));
    hold(&part, bdd_and(part, action->guard));
    hold(&part, bdd_and(part, set));
    return part;
}

// It is held.
static BDD state_bdd(const Solver *solver, const uint64_t *bits) {
    BDD state = bddtrue;
    for (int bit = (int)solver->model->bit_count; bit-- > 0;) {
        if (!bit_test(solver->is_next, (size_t)bit)) {
            hold(&state,
                 bdd_and(state, bit_test(bits, (size_t)bit) ? bdd_ithvar(bit) : bdd_nithvar(bit)));
        }
    }
    return state;
}

// One state of the set, with as few bits set as comes easily.
static void pick_state(const Model *model, BDD set, uint64_t *bits) {
    memset(bits, 0, state_bytes(model));
    while (!is_constant_bdd(set)) {
        bit_put(bits, (size_t)bdd_var(set), bdd_low(set) == bddfalse);
        set = bdd_low(set) == bddfalse ? bdd_high(set) : bdd_low(set);
    }
}

// Gives whether the set grew. It lets go of `more`.
static bool add_states(BDD *set, BDD more) {
    BDD before = *set;
    hold(set, bdd_or(*set, more));
    bdd_delref(more);
    return *set != before;
}

static bool grow(Solver *solver, Reach *reach, uint32_t place, uint32_t action, BDD more,
                 bool avoids_doom) {
    uint32_t region = solver->regions[place];
    if (avoids_doom) {
        hold(&more, bdd_apply(more, solver->model->places.items[place].is_doomed, bddop_diff));
    }
    bool has_grown = add_states(&reach->sets[region], more);
    if (has_grown) {
        ARENA_PUSH(solver->arena, reach->history,
                   (Growth){region, action, bdd_addref(reach->sets[region])});
    }
    return has_grown;
}

static bool is_within_region(const Solver *solver, const Action *action) {
    return is_walk(action) && solver->regions[action->from] == solver->regions[action->to];
}

static Reach spread_forward(Solver *solver, bool avoids_doom) {
    const Model *model = solver->model;
    Reach reach = {.sets = new_sets(solver)};
    BDD *applied_to = ARENA_ARRAY(solver->arena, BDD, model->actions.count);
    bool has_grown = grow(solver, &reach, 0, NONE, state_bdd(solver, model->start), avoids_doom);
    while (has_grown) {
        has_grown = false;
        for (uint32_t i = 0; i < model->actions.count; i++) {
            const Action *action = &model->actions.items[i];
            BDD from = reach.sets[solver->regions[action->from]];
            if (action->to != NONE && !is_within_region(solver, action) && from != applied_to[i]) {
                applied_to[i] = from; // which the history holds
                has_grown |= grow(solver, &reach, action->to, i, after_action(model, action, from),
                                  avoids_doom);
            }
        }
    }
    return reach;
}

// Adds to the goals every state of `within` that leads to one through such states.
static BDD *spread_back(Solver *solver, BDD *goals, const BDD *within) {
    const Model *model = solver->model;
    BDD *applied_to = ARENA_ARRAY(solver->arena, BDD, model->actions.count);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t i = model->actions.count; i-- > 0;) {
            const Action *action = &model->actions.items[i];
            uint32_t from = solver->regions[action->from];
            if (action->to == NONE || is_within_region(solver, action) ||
                goals[from] == within[from] ||
                goals[solver->regions[action->to]] == applied_to[i]) {
                continue;
            }
            hold(&applied_to[i], goals[solver->regions[action->to]]);
            has_grown |=
                add_states(&goals[from], part_leading_to(action, within[from], applied_to[i]));
        }
    }
    return goals;
}

// The region's set as it was before that entry of the history.
static BDD set_before(const Reach *reach, uint32_t region, uint32_t entry) {
    while (reach->history.items[--entry].region != region) {
    }
    return reach->history.items[entry].set;
}

// Traces a state of the goal, in that place, back to the start.
static void add_witness(Solver *solver, const Reach *reach, Trace trace, uint32_t place,
                        Claim claim, uint32_t subject) {
    Model *model = solver->model;
    uint64_t *bits = new_bits(solver->arena, model->bit_count);
    uint32_t region = solver->regions[place];
    // Without some steps, a play might go through a doomed state.
    bool is_optional = !solver->has_doom || (claim != CLAIM_TRAP && claim != CLAIM_ENDLESS);
    for (BDD among = bdd_addref(bdd_and(trace.goal, reach->sets[region]));;) {
        uint32_t entry = 0;
        while (reach->history.items[entry].region != region ||
               bdd_and(reach->history.items[entry].set, among) == bddfalse) {
            entry++;
        }
        const Growth *growth = &reach->history.items[entry];
        if (growth->action == NONE) {
            break;
        }
        const Action *action = &model->actions.items[growth->action];
        pick_state(model, bdd_and(growth->set, among), bits);
        hold(&among, bdd_delref(state_bdd(solver, bits)));
        region = solver->regions[action->from];
        hold(&among, bdd_delref(part_leading_to(action, set_before(reach, region, entry), among)));
        ARENA_PUSH(solver->arena, trace.steps, (TraceStep){growth->action, is_optional});
    }
    for (uint32_t i = 0; i < trace.steps.count / 2; i++) {
        TraceStep step = trace.steps.items[i];
        trace.steps.items[i] = trace.steps.items[trace.steps.count - 1 - i];
        trace.steps.items[trace.steps.count - 1 - i] = step;
    }
    qs_add_trace(model, &trace, claim, subject);
}

static void find_targets(Solver *solver, const Reach *reach) {
    Model *model = solver->model;
    for (uint32_t i = 0; i < model->goals.count; i++) {
        const Goal *goal = &model->goals.items[i];
        Target *target = &model->targets.items[goal->target];
        if (target->is_reached ||
            bdd_and(reach->sets[solver->regions[goal->place]], goal->holds) == bddfalse) {
            continue;
        }
        qs_reach_target(model, target);
        if (target->is_claim) {
            add_witness(solver, reach,
                        (Trace){.end = goal->place, .goal = goal->holds, .last = NONE}, goal->place,
                        (Claim)target->kind, target->subject);
        }
    }
}

// The fewest marks that a state of the set lacks.
static uint32_t least_lacking(Solver *solver, BDD set, IndexMap *known) {
    if (is_constant_bdd(set)) {
        return set == bddtrue ? 0 : NONE / 2;
    }
    uint32_t least = index_map_get(known, (uint64_t)set);
    if (least == NONE) {
        uint32_t without =
            least_lacking(solver, bdd_low(set), known) + solver->model->marks[bdd_var(set)];
        least = least_lacking(solver, bdd_high(set), known);
        least = MIN(least, without);
        qs_index_map_put(known, &solver->arena->allocator, (uint64_t)set, least);
    }
    return least;
}

static void find_best_progress(Solver *solver, const Reach *reach) {
    Model *model = solver->model;
    IndexMap known = {0};
    uint32_t least = NONE;
    for (uint32_t i = 0; i < model->places.count + model->actions.count; i++) {
        const Action *action =
            i < model->places.count ? NULL : &model->actions.items[i - model->places.count];
        if (!action || action->to == NONE) {
            BDD set = action
                          ? after_action(model, action, reach->sets[solver->regions[action->from]])
                          : reach->sets[i];
            uint32_t lacking = least_lacking(solver, set, &known);
            least = MIN(least, lacking);
        }
    }
    uint64_t all = 0;
    for (uint32_t bit = 0; bit < model->bit_count; bit++) {
        all += model->marks[bit];
    }
    model->checker->evidence.best_marks = all - least;
}

// A move from a safe state to one that isn't, and from which a stuck state follows.
static void find_losses(Solver *solver, const Reach *fresh, const BDD *is_safe, Claim claim) {
    Model *model = solver->model;
    BDD *is_unsafe = new_sets(solver);
    BDD *is_lost = new_sets(solver);
    for (uint32_t i = 0; i < model->places.count; i++) {
        hold(&is_unsafe[i], bdd_apply(fresh->sets[i], is_safe[i], bddop_diff));
        hold(&is_lost[i],
             claim == CLAIM_ENDLESS || bit_test(solver->has_menu, i) ? is_unsafe[i] : bddfalse);
    }
    spread_back(solver, is_lost, is_unsafe);
    if (holds_in(is_lost[0], model->start)) {
        qs_add_trace(model, &(Trace){.end = NONE, .goal = bddtrue, .last = NONE}, claim, 0);
    }
    for (uint32_t i = 0, found = 0; i < model->actions.count && found < MOST_TRAPS; i++) {
        const Action *action = &model->actions.items[i];
        if (action->to == NONE || is_lost[solver->regions[action->to]] == bddfalse) {
            continue;
        }
        uint32_t from = solver->regions[action->from];
        BDD brink =
            part_leading_to(action, fresh->sets[from], is_lost[solver->regions[action->to]]);
        hold(&brink, bdd_and(brink, is_safe[from]));
        if (brink != bddfalse) {
            add_witness(solver, fresh, (Trace){.end = NONE, .goal = brink, .last = i}, action->from,
                        claim, 0);
            found++;
        }
    }
}

// The states with a way to end the game, or only with a way to win it.
static BDD *states_before_endings(Solver *solver, const Reach *reach, bool only_wins) {
    Model *model = solver->model;
    BDD *sets = new_sets(solver);
    for (uint32_t i = 0; i < model->actions.count; i++) {
        const Action *action = &model->actions.items[i];
        uint32_t from = solver->regions[action->from];
        if (action->to != NONE || (only_wins && !action->wins)) {
            continue;
        }
        add_states(&sets[from], part_leading_to(action, reach->sets[from], bddtrue));
        if (only_wins && sets[from] != bddfalse && !qs_witness_to(model->checker, CLAIM_WIN)) {
            add_witness(solver, reach, (Trace){.end = NONE, .goal = action->guard, .last = i},
                        action->from, CLAIM_WIN, 0);
        }
    }
    return sets;
}

void qs_search_symbolically(Model *model) {
    Checker *checker = model->checker;
    Solver solver = {model, &checker->arena,
                     .is_next = new_bits(&checker->arena, model->bit_count)};
    for (uint32_t i = 0; i < model->image->count.variables; i++) {
        for (uint32_t k = 0; k < model->counters[i].bit_count; k++) {
            bit_set(solver.is_next, model->counters[i].first_bit + 2 * k + 1);
        }
    }
    for (uint32_t i = 0; i < model->places.count; i++) {
        solver.has_doom |= model->places.items[i].is_doomed != bddfalse;
    }
    find_regions(&solver);
    Reach reach = spread_forward(&solver, false);
    find_targets(&solver, &reach);
    find_best_progress(&solver, &reach);
    Reach fresh = solver.has_doom ? spread_forward(&solver, true) : reach;
    BDD *can_win = spread_back(&solver, states_before_endings(&solver, &reach, true), reach.sets);
    if (qs_witness_to(checker, CLAIM_WIN)) {
        find_losses(&solver, &fresh, can_win, CLAIM_TRAP);
    } else if (qs_has_winning_ending(model->image)) {
        return;
    }
    BDD *can_leave = states_before_endings(&solver, &reach, false);
    for (uint32_t i = 0; i < model->places.count; i++) {
        const Stand *stand = &model->places.items[i];
        BDD is_talking = stand->choice == NONE ? bddfalse : stand->has_options;
        uint32_t region = solver.regions[i];
        add_states(&can_leave[region],
                   bdd_addref(bdd_apply(reach.sets[region], is_talking, bddop_diff)));
    }
    find_losses(&solver, &fresh, spread_back(&solver, can_leave, reach.sets), CLAIM_ENDLESS);
}
