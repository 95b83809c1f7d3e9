#include "check/tables/trace.h"

#include "check/search/graph.h"

typedef struct Tracer {
    Tables *tables;
    const Trace *trace;
    uint64_t *bits;
    uint32_t stand;
    Way *way;           // NULL for a trial
    uint32_t *state;    // the model's, along the way
    uint32_t *sketched; // the same, as of the sketch
    uint64_t sketch;

    uint32_t *found_in; // by stand: the number of the search that last found it
    uint32_t *next_walk;
    uint32_t search;
    IndexList queue;
} Tracer;

static void add_waypoint(Tracer *tracer, const Edge *edge) {
    Model *model = tracer->tables->model;
    qs_apply(model, edge->successor, tracer->state);
    tracer->sketch = qs_sketch_from(model, tracer->state, tracer->sketched, tracer->sketch);
    qs_apply(model, edge->successor, tracer->sketched);
    ARENA_PUSH(tracer->tables->arena, *tracer->way,
               (Waypoint){edge->move, tracer->sketch, edge->successor->offer});
}

static bool take(Tracer *tracer, uint32_t index) {
    const Action *action = &tracer->tables->actions.items[index];
    if (!holds_in(action->guard, tracer->bits)) {
        return false;
    }
    if (tracer->way) {
        add_waypoint(tracer, edge_in(action, tracer->bits));
    }
    qs_apply_action(tracer->tables, action, tracer->bits);
    tracer->stand = action->to;
    return true;
}

// By a shortest way, which is searched from its end.
static bool walk_to(Tracer *tracer, uint32_t goal) {
    const Tables *tables = tracer->tables;
    tracer->found_in[goal] = ++tracer->search;
    tracer->queue.count = 0;
    ARENA_PUSH(tables->arena, tracer->queue, goal);
    for (uint32_t at = 0; tracer->found_in[tracer->stand] != tracer->search; at++) {
        if (at == tracer->queue.count) {
            return false;
        }
        const IndexList *entries = &tables->stands[tracer->queue.items[at]].entries;
        for (uint32_t i = 0; i < entries->count; i++) {
            const Action *walk = &tables->actions.items[entries->items[i]];
            if (is_walk(walk) && tracer->found_in[walk->from] != tracer->search &&
                holds_in(walk->guard, tracer->bits)) {
                tracer->found_in[walk->from] = tracer->search;
                tracer->next_walk[walk->from] = entries->items[i];
                ARENA_PUSH(tables->arena, tracer->queue, walk->from);
            }
        }
    }
    while (tracer->stand != goal) {
        take(tracer, tracer->next_walk[tracer->stand]);
    }
    return true;
}

// Plays the steps from that one on, up to the last edge. Without `walks`, it only tests the guards.
static bool play_from(Tracer *tracer, uint32_t first, const uint64_t *bits, uint32_t stand,
                      bool walks) {
    const Trace *trace = tracer->trace;
    memcpy(tracer->bits, bits, state_bytes(tracer->tables));
    tracer->stand = stand;
    for (uint32_t i = first; i < trace->steps.count; i++) {
        uint32_t action = trace->steps.items[i].action;
        if ((walks && !walk_to(tracer, tracer->tables->actions.items[action].from)) ||
            !take(tracer, action)) {
            return false;
        }
    }
    return holds_in(trace->goal, tracer->bits) && (!walks || walk_to(tracer, trace->end));
}

// From the last step back, so that what comes before each is as the engine had it.
static void trim(Tracer *tracer, Trace *trace) {
    Tables *tables = tracer->tables;
    size_t words = words_for(tables->bit_count);
    uint64_t *states = ARENA_ARRAY(tables->arena, uint64_t, words * trace->steps.count + 1);
    memcpy(tracer->bits, tables->start, state_bytes(tables));
    for (uint32_t i = 0; i < trace->steps.count; i++) {
        memcpy(states + i * words, tracer->bits, state_bytes(tables));
        qs_apply_action(tables, &tables->actions.items[trace->steps.items[i].action], tracer->bits);
    }
    for (uint32_t i = trace->steps.count; i-- > 0;) {
        TraceStep *step = &trace->steps.items[i];
        uint32_t stand = i == 0 ? 0 : tables->actions.items[step[-1].action].to;
        if (step->is_optional && play_from(tracer, i + 1, states + i * words, stand, false) &&
            play_from(tracer, i + 1, states + i * words, stand, true)) {
            memmove(step, step + 1, (--trace->steps.count - i) * sizeof *step);
        }
    }
}

static Edge opening_edge(const Tables *tables) {
    return (Edge){{.kind = MOVE_START}, tables->closure->opening->successors.items, bddtrue, NONE};
}

// Leaves the tracer's bits as they are before the last edge.
static Tracer find_way(Tables *tables, Trace *trace, Way *way) {
    Tracer tracer = {tables,
                     trace,
                     new_bits(tables->arena, tables->bit_count),
                     .state = new_state(tables->model, tables->arena, tables->model->blank),
                     .sketched = new_state(tables->model, tables->arena, tables->model->blank),
                     .sketch = qs_sketch_of(tables->model, tables->model->blank),
                     .found_in = ARENA_ARRAY(tables->arena, uint32_t, tables->stand_count),
                     .next_walk = ARENA_ARRAY(tables->arena, uint32_t, tables->stand_count)};
    trim(&tracer, trace);
    tracer.way = way;
    if (tables->closure->opening) {
        Edge opening = opening_edge(tables);
        add_waypoint(&tracer, &opening);
    }
    if (!play_from(&tracer, 0, tables->start, 0, true)) {
        qs_abandon("a play that the tables gave can't be played", 0);
    }
    if (trace->last) {
        add_waypoint(&tracer, trace->last);
    }
    return tracer;
}

void qs_add_trace(Tables *tables, Trace *trace, Claim claim, uint32_t subject) {
    Witness witness = {claim, subject, .scene.level = NONE};
    if (qs_is_news(tables->checker, claim, subject)) {
        find_way(tables, trace, &witness.way);
        ARENA_PUSH(tables->arena, tables->checker->evidence.witnesses, witness);
    }
}

// ---- Traps ----

static uint32_t cause_of(const Tables *tables, const Edge *edge) {
    Edge own = edge ? *edge : opening_edge(tables);
    return qs_cause_of(tables->model, own.move, own.successor);
}

bool qs_note_loss(Tables *tables, Claim claim, const Edge *edge) {
    Evidence *evidence = &tables->checker->evidence;
    uint32_t found = 0;
    if (edge && edge->successor->option != NONE) {
        bit_set(evidence->seen[SEEN_LOSING_OPTION], edge->successor->option);
    }
    for (uint32_t i = 0; i < evidence->witnesses.count; i++) {
        found += evidence->witnesses.items[i].claim == claim;
    }
    return found < MOST_TRAPS && qs_is_news(tables->checker, claim, cause_of(tables, edge));
}

// The facts and the locations of the future that has just been worked out.
static Prospects prospects_in(const Tables *tables, const Future *future) {
    const Model *model = tables->model;
    Prospects prospects = qs_new_prospects(tables->checker);
    for (uint32_t fact = 0; fact < tables->image->count.facts; fact++) {
        if (model->slot_of_fact[fact] != NONE) {
            const Column *column = &tables->columns[model->slot_of_fact[fact]];
            bit_put(prospects.facts, fact,
                    column->bit_count == 0
                        ? column->values.items[0] == 1
                        : bit_test(future->may_hold, term_of(column->first_bit, true)));
        }
    }
    for (uint32_t stand = 0; stand < tables->stand_count; stand++) {
        uint32_t location = place_under(tables->closure, stand)->story.location;
        if (location != NONE && bit_test(future->may_visit, stand)) {
            bit_set(prospects.locations, location);
        }
    }
    return prospects;
}

// Of that level, in the same future. NULL if its zones can change, since a stand doesn't say how.
static uint64_t *tiles_in(const Tables *tables, const Future *future, uint32_t level) {
    Model *model = tables->model;
    const Ground *ground = level == NONE ? NULL : qs_ground(model, level);
    if (!ground || ground->mobile.count > 0 || ground->guests_slot != NONE) {
        return NULL;
    }
    const Level *own = ground->terrain.level;
    const IndexList *players = &tables->columns[model->player_slot].values;
    uint64_t *tiles = new_bits(tables->arena, (size_t)own->width * own->height);
    uint32_t *state = new_state(model, tables->arena, model->blank);
    state[model->player_slot] = players->items[players->count - 1];
    for (uint32_t stand = 0; stand < tables->stand_count; stand++) {
        Whereabouts place = *place_under(tables->closure, stand);
        if (place.level != level || !bit_test(future->may_visit, stand)) {
            continue;
        }
        state[PLACE_SLOT] = tables->closure->controls.items[stand].place;
        Zone zone = qs_zone_at(qs_zones_of_state(model, state), place.point);
        for (uint32_t i = 0; zone.index != NONE && i < zone_size(zone); i++) {
            bit_set(tiles, cell_in(own, tile_of(zone_point(zone, i))));
        }
    }
    return tiles;
}

// The relaxed future only rules endings out. The engine decides the rest.
static void find_endings(Tables *tables, const Aftermath *aftermath, const uint64_t *bits,
                         uint32_t stand, Prospects *prospects) {
    IndexList dooms = {0};
    for (uint32_t i = 0; i < tables->targets.count; i++) {
        const Target *target = &tables->targets.items[i];
        if (target->kind == TARGET_DOOM && qs_may_meet(aftermath->future, target)) {
            ARENA_PUSH(tables->arena, dooms, i);
        }
    }
    for (uint32_t i = 0; i < dooms.count; i++) {
        const Target *doom = &tables->targets.items[dooms.items[i]];
        Reachability answer = aftermath->can_reach(aftermath->context, doom, bits, stand);
        if (answer == REACH_UNKNOWN) {
            *prospects = (Prospects){0};
            return;
        }
        bit_put(prospects->endings, doom->subject, answer == IN_REACH);
    }
}

// Whatever a relaxed future lacks is out of reach for good, though not all that is, is missing.
static void find_costs(Tables *tables, const Aftermath *aftermath, const Action *action,
                       uint64_t *bits, Witness *witness) {
    Future *future = aftermath->future;
    uint32_t level = witness->scene.level = place_under(tables->closure, action->from)->level;
    qs_foresee(future, bits, action->from, NONE);
    witness->before = prospects_in(tables, future);
    const uint64_t *before = tiles_in(tables, future, level);
    qs_apply_action(tables, action, bits);
    qs_foresee(future, bits, action->to, NONE);
    witness->after = prospects_in(tables, future);
    const uint64_t *after = tiles_in(tables, future, level);
    const Level *own = before && after ? &tables->image->levels[level] : NULL;
    for (uint32_t cell = 0; own && cell < own->width * own->height; cell++) {
        if (bit_test(before, cell) && !bit_test(after, cell)) {
            ARENA_PUSH(tables->arena, witness->scene.out_of_reach, tile_in(own, cell));
        }
    }
    find_endings(tables, aftermath, bits, action->to, &witness->after);
}

void qs_add_loss(Tables *tables, Trace *trace, Claim claim, uint32_t action,
                 const Aftermath *aftermath) {
    Witness witness = {claim, cause_of(tables, trace->last), .scene.level = NONE};
    Tracer tracer = find_way(tables, trace, &witness.way);
    if (claim == CLAIM_TRAP && action != NONE) {
        find_costs(tables, aftermath, &tables->actions.items[action], tracer.bits, &witness);
    }
    ARENA_PUSH(tables->arena, tables->checker->evidence.witnesses, witness);
}
