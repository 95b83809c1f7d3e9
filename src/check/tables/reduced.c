// An explicit search that takes every harmless action at once, and branches only on the rest. It
// also counts all the stands that the player can walk to and back from as one.
//
// One search decides winning, traps and progress. Whatever that one doesn't come across then gets a
// search of its own, in which only that has to be kept.
#include "check/tables/harmless.h"

#include "check/search/graph.h"
#include "check/tables/trace.h"

typedef struct Position {
    uint64_t *bits;
    uint32_t stand;
} Position;

// A key is the stand (or, after those, the ending), whether it is doomed, and then the bits.
enum { KEY_STAND, KEY_DOOMED, KEY_BITS };

enum { BRANCHES_OF_A_TRIAL = 2000, EFFORT_OF_A_TRIAL = 3000000 };

typedef struct Reducer {
    Space space;
    Tables *tables;
    Independence independence;
    const Target *target; // NULL in the main search
    Position start;
    Position now, next;
    uint64_t *region, *leads_back; // by stand
    IndexList queue, choices;
    uint64_t effort_before; // the present graph
    Trace trunk;            // the harmless actions at the very start
} Reducer;

static void walk_from(Reducer *reducer, Position at, uint64_t *found, const uint64_t *within) {
    const Tables *tables = reducer->tables;
    memset(found, 0, words_for(tables->stand_count) * sizeof *found);
    bit_set(found, at.stand);
    reducer->queue.count = 0;
    ARENA_PUSH(tables->arena, reducer->queue, at.stand);
    for (uint32_t next = 0; next < reducer->queue.count; next++) {
        const Stand *stand = &tables->stands[reducer->queue.items[next]];
        const IndexList *walks = within ? &stand->actions : &stand->entries;
        for (uint32_t i = 0; i < walks->count; i++) {
            const Action *walk = &tables->actions.items[walks->items[i]];
            uint32_t other = within ? walk->to : walk->from;
            if (is_walk(walk) && !bit_test(found, other) && (!within || bit_test(within, other)) &&
                holds_in(walk->guard, at.bits)) {
                bit_set(found, other);
                ARENA_PUSH(tables->arena, reducer->queue, other);
            }
        }
    }
}

// Sets `region`, and lists its stands in `queue`.
static void find_region(Reducer *reducer, Position at) {
    walk_from(reducer, at, reducer->leads_back, NULL);
    walk_from(reducer, at, reducer->region, reducer->leads_back);
}

static void note_goals(Reducer *reducer, uint32_t stand, const uint64_t *bits) {
    Tables *tables = reducer->tables;
    const IndexList *goals = &tables->stands[stand].goals;
    for (uint32_t i = 0; i < goals->count; i++) {
        const Goal *goal = &tables->goals.items[goals->items[i]];
        Target *target = &tables->targets.items[goal->target];
        if (!target->is_reached && (target->kind == TARGET_CONTENT || target->kind == TARGET_GAP) &&
            holds_in(goal->holds, bits)) {
            qs_reach_target(tables, target);
        }
    }
}

// The goal of the search's target that holds in the region, or NULL.
static const Goal *goal_met(const Reducer *reducer, const uint64_t *bits) {
    for (uint32_t i = 0; reducer->target && i < reducer->target->goals.count; i++) {
        const Goal *goal = &reducer->tables->goals.items[reducer->target->goals.items[i]];
        if (bit_test(reducer->region, goal->stand) && holds_in(goal->holds, bits)) {
            return goal;
        }
    }
    return NULL;
}

// Takes harmless actions until none is left or the target is met, and leaves the region found. When
// it is `hasty`, it takes any that leave the target alone: that may miss it, but is quick.
static void take_harmless(Reducer *reducer, Position at, bool is_hasty, Trace *trace) {
    Tables *tables = reducer->tables;
    Independence *independence = &reducer->independence;
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        find_region(reducer, at);
        for (uint32_t i = 0; i < reducer->queue.count; i++) {
            note_goals(reducer, reducer->queue.items[i], at.bits);
        }
        for (uint32_t i = 0; i < tables->actions.count && !goal_met(reducer, at.bits); i++) {
            const Action *action = &tables->actions.items[i];
            if (action->to == NONE || !action->is_sure ||
                !qs_makes_progress(independence, action, at.bits) ||
                !bit_test(reducer->region, action->from) || !holds_in(action->guard, at.bits) ||
                !(bit_test(reducer->region, action->to) || qs_is_reversible(independence, i))) {
                continue;
            }
            if (qs_must_stop(tables->checker)) {
                qs_abandon(NULL, 0);
            }
            if (is_hasty ? qs_may_spoil(independence, i, reducer->target)
                         : !qs_is_harmless(independence, at.bits, at.stand, i, reducer->target)) {
                continue;
            }
            note_goals(reducer, action->from, at.bits);
            qs_apply_action(tables, action, at.bits);
            has_moved = true;
            if (trace) {
                ARENA_PUSH(tables->arena, trace->steps, (TraceStep){i, true});
            }
            if (is_hasty) {
                at.stand = action->to;
                find_region(reducer, at); // it may have closed a door
            }
        }
    }
}

static void note_progress(Reducer *reducer, const uint64_t *bits) {
    Evidence *evidence = &reducer->tables->checker->evidence;
    uint64_t marks = reducer->target ? 0 : qs_marks_in(reducer->tables, bits);
    evidence->best_marks = MAX(evidence->best_marks, marks);
}

// Leaves in `next` where the action leads, once all that is harmless has followed. NONE starts.
static void advance(Reducer *reducer, Position from, uint32_t index, Trace *trace) {
    const Tables *tables = reducer->tables;
    Position *next = &reducer->next;
    memmove(next->bits, from.bits, state_bytes(tables));
    next->stand = index == NONE ? from.stand : tables->actions.items[index].to;
    if (index != NONE) {
        qs_apply_action(tables, &tables->actions.items[index], next->bits);
    }
    if (next->stand != NONE) {
        take_harmless(reducer, *next, false, trace);
        next->stand = bit_next(reducer->region, words_for(tables->stand_count), 0);
    }
    note_progress(reducer, next->bits);
}

// An edge's move is its action, or NONE from the moment before the start.
static void add_branch(Reducer *reducer, Position from, uint32_t index, bool is_doomed,
                       Successors *successors) {
    const Tables *tables = reducer->tables;
    bool is_sure = index == NONE || tables->actions.items[index].is_sure;
    advance(reducer, from, index, NULL);
    uint32_t *key = add_successor(&reducer->space, successors,
                                  (Label){index, NONE, 0, is_sure ? SURE_BY_PLAYER : 0});
    memset(key, 0, key_words(&reducer->space) * sizeof *key);
    if (reducer->next.stand == NONE) {
        key[KEY_STAND] = tables->stand_count + tables->actions.items[index].ending;
        return;
    }
    key[KEY_STAND] = reducer->next.stand;
    key[KEY_DOOMED] = is_doomed;
    memcpy(key + KEY_BITS, reducer->next.bits, state_bytes(tables));
}

// Lists the region's actions that change something or leave it, and gives its traits.
static uint32_t list_choices(Reducer *reducer, Position at) {
    const Tables *tables = reducer->tables;
    uint32_t traits = 0;
    reducer->choices.count = 0;
    for (uint32_t i = 0; i < reducer->queue.count; i++) {
        const Stand *stand = &tables->stands[reducer->queue.items[i]];
        traits |=
            stand->is_menu ? TRAIT_MENU : holds_in(stand->has_options, at.bits) * TRAIT_CHOICE;
        for (uint32_t k = 0; k < stand->actions.count; k++) {
            const Action *action = &tables->actions.items[stand->actions.items[k]];
            if (!(is_walk(action) && bit_test(reducer->region, action->to)) &&
                holds_in(action->guard, at.bits)) {
                ARENA_PUSH(tables->arena, reducer->choices, stand->actions.items[k]);
            }
        }
    }
    return traits & TRAIT_MENU ? TRAIT_MENU : traits;
}

static _Noreturn void give_up(const Reducer *reducer) {
    qs_abandon(reducer->tables->checker->stop == STOP_NONE ? "reductions leave too many branches"
                                                           : NULL,
               0);
}

static uint32_t traits_of_ending(const Image *image, uint32_t ending) {
    return (is_good_ending(image, ending) ? TRAIT_FINISHED : TRAIT_LOST) |
           (image->endings[ending].wins ? TRAIT_WON : 0);
}

static uint32_t expand(Space *space, uint32_t state, const uint32_t *key, Successors *successors) {
    Reducer *reducer = (Reducer *)space;
    const Tables *tables = reducer->tables;
    if (state == 0) {
        add_branch(reducer, reducer->start, NONE, false, successors);
        reducer->effort_before = reducer->independence.future->effort;
        return 0;
    }
    if (tables->checker->is_trial &&
        reducer->independence.future->effort - reducer->effort_before > EFFORT_OF_A_TRIAL) {
        give_up(reducer);
    }
    if (key[KEY_STAND] >= tables->stand_count) {
        return reducer->target
                   ? 0
                   : traits_of_ending(tables->image, key[KEY_STAND] - tables->stand_count);
    }
    Position at = {memcpy(reducer->now.bits, key + KEY_BITS, state_bytes(tables)), key[KEY_STAND]};
    find_region(reducer, at);
    if (goal_met(reducer, at.bits)) {
        return TRAIT_WON;
    }
    if (reducer->target) {
        qs_foresee(reducer->independence.future, at.bits, at.stand, NONE);
        if (!qs_may_meet(reducer->independence.future, reducer->target)) {
            return 0;
        }
    }
    bool is_doomed =
        !reducer->target && (key[KEY_DOOMED] || holds_in(tables->stands[0].is_doomed, at.bits));
    uint32_t traits = list_choices(reducer, at) | (is_doomed ? TRAIT_DOOMED : 0);
    for (uint32_t i = 0; i < reducer->choices.count; i++) {
        add_branch(reducer, at, reducer->choices.items[i], is_doomed, successors);
    }
    return traits;
}

static void explore(Reducer *reducer, Graph *graph, bool stops_at_win) {
    uint32_t most = reducer->tables->checker->is_trial ? BRANCHES_OF_A_TRIAL : 0;
    qs_explore(graph, &reducer->space, (SearchLimits){most, stops_at_win});
}

// Adds the way to that state, with the harmless actions after each branch, to a trace that leads to
// the start. It leaves the state in `next`, and its region found.
static void retrace(Reducer *reducer, Graph *graph, uint32_t state, Trace *trace) {
    IndexList states = qs_states_to(graph, state);
    advance(reducer, reducer->start, NONE, trace);
    for (uint32_t i = 2; i < states.count; i++) {
        uint32_t action = qs_label_between(graph, states.items[i - 1], states.items[i]).move;
        ARENA_PUSH(reducer->tables->arena, trace->steps,
                   (TraceStep){action, reducer->target != NULL});
        advance(reducer, reducer->next, action, trace);
    }
}

static Trace part_of_trunk(const Reducer *reducer, uint32_t count) {
    Trace trace = {.goal = bddtrue};
    LIST_COPY(&reducer->tables->arena->allocator, trace.steps, reducer->trunk.steps);
    trace.steps.count = count;
    return trace;
}

static void start_after(Reducer *reducer, uint32_t count) {
    const Tables *tables = reducer->tables;
    memcpy(reducer->start.bits, tables->start, state_bytes(tables));
    for (uint32_t i = 0; i < count; i++) {
        qs_apply_action(tables, &tables->actions.items[reducer->trunk.steps.items[i].action],
                        reducer->start.bits);
    }
}

// ---- Targets ----

// From the start. If it is in reach, the trace is led to it, and `next` is there.
static Reachability look_for_target(Reducer *reducer, Trace *trace) {
    Tables *tables = reducer->tables;
    Position *at = &reducer->next;
    uint32_t steps_before = trace ? trace->steps.count : 0;
    memcpy(at->bits, reducer->start.bits, state_bytes(tables));
    at->stand = reducer->start.stand;
    take_harmless(reducer, *at, true, trace);
    if (goal_met(reducer, at->bits)) {
        return IN_REACH;
    }
    Graph graph;
    explore(reducer, &graph, true);
    Reachability answer = graph.first_win != NONE ? IN_REACH
                          : graph.is_complete     ? OUT_OF_REACH
                                                  : REACH_UNKNOWN;
    if (answer == IN_REACH && trace) {
        trace->steps.count = steps_before;
        retrace(reducer, &graph, graph.first_win, trace);
    }
    qs_release_graph(&graph);
    return answer;
}

// The trunk's actions are harmless to a target too, up to the first that may spoil it.
static void search_for_target(Reducer *reducer, Target *target) {
    Tables *tables = reducer->tables;
    bool is_claim = target->kind == TARGET_CLAIM;
    uint32_t shared = 0;
    while (
        shared < reducer->trunk.steps.count &&
        !qs_may_spoil(&reducer->independence, reducer->trunk.steps.items[shared].action, target)) {
        shared++;
    }
    reducer->target = target;
    start_after(reducer, shared);
    Trace trace = is_claim ? part_of_trunk(reducer, shared) : (Trace){0};
    Reachability answer = look_for_target(reducer, is_claim ? &trace : NULL);
    if (answer == REACH_UNKNOWN) {
        give_up(reducer);
    }
    if (answer == IN_REACH) {
        qs_reach_target(tables, target);
    }
    if (answer == IN_REACH && is_claim) {
        const Goal *goal = goal_met(reducer, reducer->next.bits);
        trace.end = goal->stand;
        trace.goal = goal->holds;
        trace.last = goal->last;
        qs_add_trace(tables, &trace, (Claim)target->detail, target->subject);
    }
}

static Reachability can_reach(void *context, const Target *doom, const uint64_t *bits,
                              uint32_t stand) {
    Reducer *reducer = context;
    Position start = reducer->start;
    reducer->start = (Position){copy_of_state(reducer->tables, bits), stand};
    reducer->target = doom;
    Reachability answer = look_for_target(reducer, NULL);
    reducer->start = start;
    reducer->target = NULL;
    return answer;
}

// ---- The outcome ----

// The edge of the model that the action takes from that state.
static const Edge *edge_from(Reducer *reducer, const Graph *graph, uint32_t state,
                             uint32_t action) {
    memcpy(reducer->now.bits, key_of(graph, state) + KEY_BITS, state_bytes(reducer->tables));
    return edge_in(&reducer->tables->actions.items[action], reducer->now.bits);
}

static Trace trace_through(Reducer *reducer, Graph *graph, uint32_t state, uint32_t action) {
    Trace trace = part_of_trunk(reducer, reducer->trunk.steps.count);
    retrace(reducer, graph, state, &trace);
    trace.end = reducer->tables->actions.items[action].from;
    trace.last = edge_from(reducer, graph, state, action);
    trace.goal = trace.last->guard;
    return trace;
}

static void add_win(Reducer *reducer, Graph *graph) {
    IndexList states = qs_states_to(graph, graph->first_win);
    uint32_t before = states.items[states.count - 2];
    Trace trace = trace_through(reducer, graph, before,
                                qs_label_between(graph, before, graph->first_win).move);
    for (uint32_t i = 0; i < trace.steps.count; i++) {
        trace.steps.items[i].is_optional = true;
    }
    qs_add_trace(reducer->tables, &trace, CLAIM_WIN, 0);
}

// An action that was harmless the first time may be the one that loses the game the next.
static bool is_taken_again(const Trace *trace, uint32_t index, uint32_t last) {
    uint32_t action = trace->steps.items[index].action;
    for (uint32_t i = index + 1; i < trace->steps.count; i++) {
        if (trace->steps.items[i].action == action) {
            return true;
        }
    }
    return last == action;
}

typedef struct Blame {
    Reducer *reducer;
    Graph *graph;
    Claim claim;
} Blame;

static bool add_loss(void *context, LosingEdge edge) {
    const Blame *blame = context;
    Reducer *reducer = blame->reducer;
    uint32_t action = edge.label.move;
    const Edge *last = action == NONE ? NULL : edge_from(reducer, blame->graph, edge.from, action);
    if (!qs_note_loss(reducer->tables, blame->claim, last)) {
        return true;
    }
    Trace trace =
        last ? trace_through(reducer, blame->graph, edge.from, action) : (Trace){.goal = bddtrue};
    for (uint32_t i = 0; i < trace.steps.count; i++) {
        trace.steps.items[i].is_optional &= !is_taken_again(&trace, i, action);
    }
    qs_add_loss(reducer->tables, &trace, blame->claim, action,
                &(Aftermath){reducer->independence.future, can_reach, reducer});
    return true;
}

// Gives whether there are any.
static bool add_losses(Reducer *reducer, Graph *graph, Claim claim) {
    Losses losses = qs_find_losses(graph, claim);
    qs_each_losing_edge(graph, losses, add_loss, &(Blame){reducer, graph, claim});
    if (losses.is_lost && !qs_witness_to(reducer->tables->checker, claim)) {
        give_up(reducer);
    }
    return losses.is_lost;
}

// Whether sure edges lead to a finish from every state where the player may be stuck.
static bool is_surely_won(Graph *graph) {
    uint64_t *is_won = qs_states_with(graph, TRAIT_FINISHED);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t state = graph->count; state-- > 0;) {
            Edges edges = qs_edges_of(graph, state, true);
            for (uint32_t i = 0; i < edges.count && !bit_test(is_won, state); i++) {
                if (edges.labels[i].sureness != 0 && bit_test(is_won, edges.targets[i])) {
                    bit_set(is_won, state);
                    has_grown = true;
                }
            }
        }
    }
    for (uint32_t state = 0; state < graph->count; state++) {
        if ((traits_of(graph, state) & (TRAIT_MENU | TRAIT_DOOMED)) == TRAIT_MENU &&
            !bit_test(is_won, state)) {
            return false;
        }
    }
    return true;
}

static void search_for_outcome(Reducer *reducer) {
    Tables *tables = reducer->tables;
    Graph graph;
    take_harmless(reducer, reducer->start, false, &reducer->trunk);
    explore(reducer, &graph, false);
    if (!graph.is_complete) {
        give_up(reducer);
    }
    if (graph.first_win != NONE) {
        add_win(reducer, &graph);
    }
    bool has_losses = add_losses(reducer, &graph, CLAIM_TRAP);
    has_losses |= add_losses(reducer, &graph, CLAIM_ENDLESS);
    if (!has_losses && graph.first_win != NONE && tables->has_unsure_actions &&
        !is_surely_won(&graph)) {
        qs_abandon(TIMING_IN_DOUBT, 0);
    }
    qs_release_graph(&graph);
}

void qs_search_reduced(Tables *tables) {
    if (tables->doom_depends_on_stand) {
        qs_abandon("`Rules.Doomed` depends on the place, which reductions can't keep", 0);
    }
    if (tables->has_refills) {
        qs_abandon("reductions can't follow `Rules.Clocks`", 0);
    }
    Reducer reducer = {{tables->checker, (uint32_t)(32 * KEY_BITS + 8 * state_bytes(tables)),
                        .keeps_edges = true, .expand = expand},
                       tables,
                       .start.bits = copy_of_state(tables, tables->start),
                       .now.bits = copy_of_state(tables, tables->start),
                       .next.bits = copy_of_state(tables, tables->start),
                       .region = new_bits(tables->arena, tables->stand_count),
                       .leads_back = new_bits(tables->arena, tables->stand_count)};
    qs_init_independence(&reducer.independence, tables);
    search_for_outcome(&reducer);
    for (uint32_t i = 0; i < tables->targets.count; i++) {
        Target *target = &tables->targets.items[i];
        if (!target->is_reached && target->kind != TARGET_DOOM) {
            search_for_target(&reducer, target);
        }
    }
}
