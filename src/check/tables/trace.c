// Turns the actions that an engine found into options that a player can pick.
#include "check/tables/model.h"

#include "check/graph.h"

typedef struct Tracer {
    Model *model;
    const Trace *trace;
    uint64_t *bits;
    uint32_t place;
    TurnList *turns; // NULL for a trial

    uint32_t *found_in; // by place: the number of the search that last found it
    uint32_t *next_walk;
    uint32_t search;
    IndexList queue;
} Tracer;

static bool take(Tracer *tracer, uint32_t index) {
    const Action *action = &tracer->model->actions.items[index];
    if (!holds_in(action->guard, tracer->bits)) {
        return false;
    }
    const Way *way = action->ways.items;
    while (tracer->turns && !holds_in(way->guard, tracer->bits)) {
        way++;
    }
    if (tracer->turns) {
        CHECK_PUSH(tracer->model->checker, *tracer->turns, way->turn);
    }
    qs_apply_action(tracer->model, action, tracer->bits);
    tracer->place = action->to;
    return true;
}

// By a shortest way, which is searched from its end.
static bool walk_to(Tracer *tracer, uint32_t goal) {
    const Model *model = tracer->model;
    tracer->found_in[goal] = ++tracer->search;
    tracer->queue.count = 0;
    CHECK_PUSH(model->checker, tracer->queue, goal);
    for (uint32_t at = 0; tracer->found_in[tracer->place] != tracer->search; at++) {
        if (at == tracer->queue.count) {
            return false;
        }
        const IndexList *entries = &model->places.items[tracer->queue.items[at]].entries;
        for (uint32_t i = 0; i < entries->count; i++) {
            const Action *walk = &model->actions.items[entries->items[i]];
            if (is_walk(walk) && tracer->found_in[walk->from] != tracer->search &&
                holds_in(walk->guard, tracer->bits)) {
                tracer->found_in[walk->from] = tracer->search;
                tracer->next_walk[walk->from] = entries->items[i];
                CHECK_PUSH(model->checker, tracer->queue, walk->from);
            }
        }
    }
    while (tracer->place != goal) {
        take(tracer, tracer->next_walk[tracer->place]);
    }
    return true;
}

static bool go_and_take(Tracer *tracer, uint32_t action, bool walks) {
    return (!walks || walk_to(tracer, tracer->model->actions.items[action].from)) &&
           take(tracer, action);
}

// Plays the steps from that one on, and the end. Without `walks`, it only tests the guards.
static bool play_from(Tracer *tracer, uint32_t first, const uint64_t *bits, uint32_t place,
                      bool walks) {
    const Trace *trace = tracer->trace;
    memcpy(tracer->bits, bits, state_bytes(tracer->model));
    tracer->place = place;
    for (uint32_t i = first; i < trace->steps.count; i++) {
        if (!go_and_take(tracer, trace->steps.items[i].action, walks)) {
            return false;
        }
    }
    return holds_in(trace->goal, tracer->bits) &&
           (trace->end == NONE || !walks || walk_to(tracer, trace->end)) &&
           (trace->last == NONE || go_and_take(tracer, trace->last, walks));
}

// From the last step back, so that what comes before each is as the engine had it.
static void trim(Tracer *tracer, Trace *trace) {
    Model *model = tracer->model;
    size_t words = words_for(model->bit_count);
    uint64_t *states =
        ARENA_ARRAY(&model->checker->arena, uint64_t, words * trace->steps.count + 1);
    memcpy(tracer->bits, model->start, state_bytes(model));
    for (uint32_t i = 0; i < trace->steps.count; i++) {
        memcpy(states + i * words, tracer->bits, state_bytes(model));
        qs_apply_action(model, &model->actions.items[trace->steps.items[i].action], tracer->bits);
    }
    for (uint32_t i = trace->steps.count; i-- > 0;) {
        TraceStep *step = &trace->steps.items[i];
        uint32_t place = i == 0 ? 0 : model->actions.items[step[-1].action].to;
        if (step->is_optional && play_from(tracer, i + 1, states + i * words, place, false) &&
            play_from(tracer, i + 1, states + i * words, place, true)) {
            memmove(step, step + 1, (--trace->steps.count - i) * sizeof *step);
        }
    }
}

void qs_add_trace(Model *model, Trace *trace, Claim claim, uint32_t subject) {
    Checker *checker = model->checker;
    Tracer tracer = {model, trace, new_bits(&checker->arena, model->bit_count),
                     .found_in = ARENA_ARRAY(&checker->arena, uint32_t, model->places.count),
                     .next_walk = ARENA_ARRAY(&checker->arena, uint32_t, model->places.count)};
    Witness witness = {.claim = claim, .subject = subject};
    trim(&tracer, trace);
    tracer.turns = &witness.turns;
    CHECK_PUSH(checker, witness.turns, (Turn){.kind = TURN_START});
    if (!play_from(&tracer, 0, model->start, 0, true)) {
        qs_abandon(checker, "a play that the tables gave can't be played");
    }
    if (claim == CLAIM_TRAP || claim == CLAIM_ENDLESS) {
        Turn last = witness.turns.items[witness.turns.count - 1];
        witness.subject = qs_note_losing_turn(checker, last);
    }
    if (qs_is_news(checker, claim, witness.subject)) {
        CHECK_PUSH(checker, checker->evidence.witnesses, witness);
    }
}
