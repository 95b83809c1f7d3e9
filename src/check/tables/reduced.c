// An explicit search that takes every harmless action at once, and branches only on the rest. It
// also counts all the places that the player can walk to and back from as one.
//
// One search decides winning, traps and progress. Whatever that one doesn't come across then gets a
// search of its own, in which only that has to be kept.
#include "check/tables/harmless.h"

#include "check/graph.h"

typedef struct Position {
    uint64_t *bits;
    uint32_t place;
} Position;

// A key is the place (after those, a loss and a win), whether it is doomed, and then the bits.
enum { KEY_PLACE, KEY_DOOMED, KEY_BITS };

typedef struct Reducer {
    Space space;
    Model *model;
    Referee referee;
    const Target *target; // NULL in the main search
    Position start;
    Position now, next;
    uint64_t *region, *leads_back; // by place
    IndexList queue, choices;
    Trace trunk; // the harmless actions at the very start
} Reducer;

static void walk_from(Reducer *reducer, Position at, uint64_t *found, const uint64_t *within) {
    const Model *model = reducer->model;
    memset(found, 0, words_for(model->places.count) * sizeof *found);
    bit_set(found, at.place);
    reducer->queue.count = 0;
    CHECK_PUSH(model->checker, reducer->queue, at.place);
    for (uint32_t next = 0; next < reducer->queue.count; next++) {
        const Stand *stand = &model->places.items[reducer->queue.items[next]];
        const IndexList *walks = within ? &stand->actions : &stand->entries;
        for (uint32_t i = 0; i < walks->count; i++) {
            const Action *walk = &model->actions.items[walks->items[i]];
            uint32_t place = within ? walk->to : walk->from;
            if (is_walk(walk) && !bit_test(found, place) && (!within || bit_test(within, place)) &&
                holds_in(walk->guard, at.bits)) {
                bit_set(found, place);
                CHECK_PUSH(model->checker, reducer->queue, place);
            }
        }
    }
}

// Sets `region`, and lists its places in `queue`.
static void find_region(Reducer *reducer, Position at) {
    walk_from(reducer, at, reducer->leads_back, NULL);
    walk_from(reducer, at, reducer->region, reducer->leads_back);
}

static void note_goals(Reducer *reducer, uint32_t place, const uint64_t *bits) {
    Model *model = reducer->model;
    const IndexList *goals = &model->places.items[place].goals;
    for (uint32_t i = 0; i < goals->count; i++) {
        const Goal *goal = &model->goals.items[goals->items[i]];
        Target *target = &model->targets.items[goal->target];
        if (!target->is_reached && !target->is_claim && holds_in(goal->holds, bits)) {
            qs_reach_target(model, target);
        }
    }
}

// The goal of the search's target that holds in the region, or NULL.
static const Goal *goal_met(const Reducer *reducer, const uint64_t *bits) {
    for (uint32_t i = 0; reducer->target && i < reducer->target->goals.count; i++) {
        const Goal *goal = &reducer->model->goals.items[reducer->target->goals.items[i]];
        if (bit_test(reducer->region, goal->place) && holds_in(goal->holds, bits)) {
            return goal;
        }
    }
    return NULL;
}

// Takes harmless actions until none is left or the target is met, and leaves the region found. When
// it is `hasty`, it takes any that leave the target alone: that may miss it, but is quick.
static void take_harmless(Reducer *reducer, Position at, bool is_hasty, Trace *trace) {
    Model *model = reducer->model;
    Referee *referee = &reducer->referee;
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        find_region(reducer, at);
        for (uint32_t i = 0; i < reducer->queue.count; i++) {
            note_goals(reducer, reducer->queue.items[i], at.bits);
        }
        for (uint32_t i = 0; i < model->actions.count && !goal_met(reducer, at.bits); i++) {
            const Action *action = &model->actions.items[i];
            if (action->to == NONE || !qs_makes_progress(referee, action, at.bits) ||
                !bit_test(reducer->region, action->from) ||
                !bit_test(reducer->region, action->to) || !holds_in(action->guard, at.bits)) {
                continue;
            }
            if (qs_must_stop(model->checker)) {
                qs_abandon(model->checker, NULL);
            }
            if (is_hasty ? qs_may_spoil(referee, i, reducer->target)
                         : !qs_is_harmless(referee, at.bits, at.place, i, reducer->target)) {
                continue;
            }
            note_goals(reducer, action->from, at.bits);
            qs_apply_action(model, action, at.bits);
            has_moved = true;
            if (trace) {
                CHECK_PUSH(model->checker, trace->steps, (TraceStep){i, true});
            }
            if (is_hasty) {
                at.place = action->to;
                find_region(reducer, at); // it may have closed a door
            }
        }
    }
}

static void note_progress(Reducer *reducer, const uint64_t *bits) {
    Evidence *evidence = &reducer->model->checker->evidence;
    uint64_t marks = reducer->target ? 0 : qs_marks_in(reducer->model, bits);
    evidence->best_marks = MAX(evidence->best_marks, marks);
}

// Leaves in `next` where the action leads, once all that is harmless has followed. NONE starts.
static void advance(Reducer *reducer, Position from, uint32_t index, Trace *trace) {
    const Model *model = reducer->model;
    Position *next = &reducer->next;
    memmove(next->bits, from.bits, state_bytes(model));
    next->place = index == NONE ? from.place : model->actions.items[index].to;
    if (index != NONE) {
        qs_apply_action(model, &model->actions.items[index], next->bits);
    }
    if (next->place != NONE) {
        take_harmless(reducer, *next, false, trace);
        next->place = bit_next(reducer->region, words_for(model->places.count), 0);
    }
    note_progress(reducer, next->bits);
}

static void add_branch(Reducer *reducer, Position from, uint32_t index, bool is_doomed,
                       Successors *successors) {
    const Model *model = reducer->model;
    advance(reducer, from, index, NULL);
    uint32_t *key =
        add_successor(&reducer->space, successors, (Turn){.kind = TURN_ACTION, .index = index});
    memset(key, 0, key_words(&reducer->space) * sizeof *key);
    if (reducer->next.place == NONE) {
        key[KEY_PLACE] =
            model->places.count + (model->actions.items[index].wins && !reducer->target);
        return;
    }
    key[KEY_PLACE] = reducer->next.place;
    key[KEY_DOOMED] = is_doomed;
    memcpy(key + KEY_BITS, reducer->next.bits, state_bytes(model));
}

// Lists the region's actions that change something or leave it, and gives its traits.
static uint32_t list_choices(Reducer *reducer, Position at) {
    const Model *model = reducer->model;
    uint32_t traits = 0;
    reducer->choices.count = 0;
    for (uint32_t i = 0; i < reducer->queue.count; i++) {
        const Stand *stand = &model->places.items[reducer->queue.items[i]];
        traits |= stand->choice == NONE ? TRAIT_MENU
                                        : holds_in(stand->has_options, at.bits) * TRAIT_CHOICE;
        for (uint32_t k = 0; k < stand->actions.count; k++) {
            const Action *action = &model->actions.items[stand->actions.items[k]];
            if (!(is_walk(action) && bit_test(reducer->region, action->to)) &&
                holds_in(action->guard, at.bits)) {
                CHECK_PUSH(model->checker, reducer->choices, stand->actions.items[k]);
            }
        }
    }
    return traits & TRAIT_MENU ? TRAIT_MENU : traits;
}

static uint32_t expand(Space *space, const uint32_t *key, Successors *successors) {
    Reducer *reducer = (Reducer *)space;
    const Model *model = reducer->model;
    if (!key) {
        add_branch(reducer, reducer->start, NONE, false, successors);
        return 0;
    }
    if (key[KEY_PLACE] >= model->places.count) {
        return key[KEY_PLACE] > model->places.count ? TRAIT_WON : 0;
    }
    Position at = {memcpy(reducer->now.bits, key + KEY_BITS, state_bytes(model)), key[KEY_PLACE]};
    find_region(reducer, at);
    if (goal_met(reducer, at.bits)) {
        return TRAIT_WON;
    }
    if (reducer->target) {
        qs_foresee(&reducer->referee, at.bits, at.place, NONE);
        if (!qs_may_reach(&reducer->referee, reducer->target)) {
            return 0;
        }
    }
    bool is_doomed = !reducer->target &&
                     (key[KEY_DOOMED] || holds_in(model->places.items[0].is_doomed, at.bits));
    uint32_t traits = list_choices(reducer, at) | (is_doomed ? TRAIT_DOOMED : 0);
    for (uint32_t i = 0; i < reducer->choices.count; i++) {
        add_branch(reducer, at, reducer->choices.items[i], is_doomed, successors);
    }
    return traits;
}

// Adds the turns, and the harmless actions after each, to a trace that leads to the start.
static void retrace(Reducer *reducer, const Turn *turns, uint32_t count, Trace *trace) {
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0) {
            CHECK_PUSH(reducer->model->checker, trace->steps,
                       (TraceStep){turns[i].index, reducer->target != NULL});
        }
        advance(reducer, i == 0 ? reducer->start : reducer->next, turns[i].index, trace);
    }
}

static Trace part_of_trunk(const Reducer *reducer, uint32_t count) {
    Trace trace = {.end = NONE, .goal = bddtrue, .last = NONE};
    LIST_COPY(&reducer->model->checker->arena.allocator, trace.steps, reducer->trunk.steps);
    trace.steps.count = count;
    return trace;
}

static void start_after(Reducer *reducer, uint32_t count) {
    const Model *model = reducer->model;
    memcpy(reducer->start.bits, model->start, state_bytes(model));
    for (uint32_t i = 0; i < count; i++) {
        qs_apply_action(model, &model->actions.items[reducer->trunk.steps.items[i].action],
                        reducer->start.bits);
    }
}

// An action that was harmless the first time may be the one that loses the game the next.
static bool is_taken_again(const Trace *trace, uint32_t index) {
    uint32_t action = trace->steps.items[index].action;
    for (uint32_t i = index + 1; i < trace->steps.count; i++) {
        if (trace->steps.items[i].action == action) {
            return true;
        }
    }
    return trace->last == action;
}

static void search_for_outcome(Reducer *reducer) {
    Checker *checker = reducer->model->checker;
    Graph graph;
    take_harmless(reducer, reducer->start, false, &reducer->trunk);
    qs_explore(&graph, &reducer->space, (SearchLimits){checker->most_branches, false});
    if (!graph.is_complete) {
        qs_abandon(checker, NULL);
    }
    qs_judge(&graph);
    qs_release_graph(&graph);
    Evidence found = checker->evidence;
    checker->evidence.witnesses.items = NULL;
    checker->evidence.witnesses.count = checker->evidence.witnesses.capacity = 0;
    checker->evidence.witnessed = (IndexMap){0};
    for (uint32_t i = 0; i < found.witnesses.count; i++) {
        const Witness *witness = &found.witnesses.items[i];
        Trace trace = part_of_trunk(reducer, reducer->trunk.steps.count);
        retrace(reducer, witness->turns.items, witness->turns.count - 1, &trace);
        trace.last = witness->turns.items[witness->turns.count - 1].index;
        for (uint32_t k = 0; k < trace.steps.count; k++) {
            TraceStep *step = &trace.steps.items[k];
            step->is_optional =
                witness->claim == CLAIM_WIN || (step->is_optional && !is_taken_again(&trace, k));
        }
        qs_add_trace(reducer->model, &trace, witness->claim, 0);
    }
}

// The trunk's actions are harmless to a target too, up to the first that may spoil it.
static void search_for_target(Reducer *reducer, Target *target) {
    Model *model = reducer->model;
    uint32_t shared = 0;
    while (shared < reducer->trunk.steps.count &&
           !qs_may_spoil(&reducer->referee, reducer->trunk.steps.items[shared].action, target)) {
        shared++;
    }
    reducer->target = target;
    start_after(reducer, shared);
    Trace trace = target->is_claim ? part_of_trunk(reducer, shared) : (Trace){0};
    Position *at = &reducer->next;
    memcpy(at->bits, reducer->start.bits, state_bytes(model));
    at->place = 0;
    take_harmless(reducer, *at, true, target->is_claim ? &trace : NULL);
    if (!goal_met(reducer, at->bits)) {
        Graph graph;
        qs_explore(&graph, &reducer->space, (SearchLimits){model->checker->most_branches, true});
        TurnList turns = qs_turns_to(&graph, graph.first_win == NONE ? 0 : graph.first_win);
        if (turns.count == 0 && !graph.is_complete) {
            qs_abandon(model->checker, NULL);
        }
        qs_release_graph(&graph);
        if (turns.count == 0) {
            return;
        }
        trace.steps.count = target->is_claim ? shared : 0;
        retrace(reducer, turns.items, turns.count, &trace);
    }
    qs_reach_target(model, target);
    if (target->is_claim) {
        const Goal *goal = goal_met(reducer, at->bits);
        trace.end = goal->place;
        trace.goal = goal->holds;
        qs_add_trace(model, &trace, (Claim)target->kind, target->subject);
    }
}

void qs_search_reduced(Model *model) {
    Arena *arena = &model->checker->arena;
    if (model->doom_depends_on_place) {
        qs_abandon(model->checker, "`Rules.Doomed` uses `at`, which reductions can't keep");
    }
    Reducer reducer = {{model->checker, (uint32_t)(32 * KEY_BITS + 8 * state_bytes(model)), expand},
                       model,
                       .start.bits = copy_of_state(model, model->start),
                       .now.bits = copy_of_state(model, model->start),
                       .next.bits = copy_of_state(model, model->start),
                       .region = new_bits(arena, model->places.count),
                       .leads_back = new_bits(arena, model->places.count)};
    qs_init_referee(&reducer.referee, model);
    search_for_outcome(&reducer);
    for (uint32_t i = 0; i < model->targets.count; i++) {
        if (!model->targets.items[i].is_reached) {
            search_for_target(&reducer, &model->targets.items[i]);
        }
    }
}
