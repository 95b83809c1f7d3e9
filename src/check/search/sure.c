// The states from which the player can *surely* finish, whatever the timing that the model doesn't
// know. It is a game against the events, solved as an attractor under weak fairness.
//
// Call a move *good* in a state if one of its groups is sure and leads only to won states. A state
// is won if some move is good there, and stays good in every state that events can lead to without
// passing a won one. For a move of the player's, that is because they can keep walking toward it.
// For an event that comes with time, it is because they can wait, and it can't be put off for ever.
// A move that takes no time need only be good now, and a clock can be refilled after each event.
// Dice are on the player's side, as in a story.
#include "check/search/explicit.h"

enum { MOST_CLOSURE = 20000, MOST_REFILLS = 16 };

typedef struct Exits {
    uint32_t from;
    Edges edges;
} Exits;

static Exits exits_of(Graph *graph, uint32_t state) {
    return (Exits){state, qs_edges_of(graph, state, true)};
}

static bool is_allowed(const Prover *prover, Label label) {
    return label.feat == NONE ||
           (prover->allows_feats && !lists(&prover->barred_feats, label.feat));
}

static bool is_sure(Label label) {
    return label.sureness & (SURE_BY_PLAYER | SURE_IN_TIME);
}

// An event or a graze that may leave all as it was doesn't spoil its group, since it can't do so
// for ever.
static bool is_good_group(const Prover *prover, Exits exits, uint32_t first) {
    Label own = exits.edges.labels[first];
    for (uint32_t i = 0; i < exits.edges.count; i++) {
        Label label = exits.edges.labels[i];
        bool is_idle_graze = label.sureness & IS_GRAZE && exits.edges.targets[i] == exits.from;
        if (label.move == own.move && label.group == own.group && !is_idle_graze &&
            (is_sure(label) || !(label.sureness & IS_EVENT)) &&
            !(is_sure(label) && is_allowed(prover, label) &&
              bit_test(prover->is_won, exits.edges.targets[i]))) {
            return false;
        }
    }
    return true;
}

static bool begins_good_group(const Prover *prover, Exits exits, uint32_t i) {
    return is_sure(exits.edges.labels[i]) && bit_test(prover->is_won, exits.edges.targets[i]) &&
           is_good_group(prover, exits, i);
}

static bool is_good_in(const Prover *prover, Exits exits, uint32_t move) {
    for (uint32_t i = 0; i < exits.edges.count; i++) {
        if (exits.edges.labels[i].move == move && begins_good_group(prover, exits, i)) {
            return true;
        }
    }
    return false;
}

// Where the player is once they have refilled every clock.
static uint32_t refilled(Graph *graph, uint32_t state) {
    for (uint32_t i = 0, refills = 0;
         i < exits_of(graph, state).edges.count && refills < MOST_REFILLS; i++) {
        Edges edges = exits_of(graph, state).edges;
        if (edges.labels[i].sureness & IS_REFILL) {
            state = edges.targets[i];
            refills++;
            i = NONE;
        }
    }
    return state;
}

// Leaves the states that were looked at in `closure`.
static bool stays_good(Prover *prover, uint32_t state, Label own, bool keeps_refilling) {
    Graph *graph = &prover->search->graph;
    uint32_t threats = IS_EVENT | (own.sureness & NEEDS_CRAFTING ? IS_CRAFTING : 0);
    prover->closure.count = 0;
    prover->seen_in[state] = ++prover->closures;
    ARENA_PUSH(&prover->search->arena, prover->closure, state);
    for (uint32_t at = 0; at < prover->closure.count && !(own.sureness & SURE_AT_ONCE); at++) {
        Exits exits = exits_of(graph, prover->closure.items[at]);
        if (at == MOST_CLOSURE || (at > 0 && !is_good_in(prover, exits, own.move))) {
            return false;
        }
        for (uint32_t i = 0; i < exits.edges.count; i++) {
            Label label = exits.edges.labels[i];
            uint32_t next = exits.edges.targets[i];
            bool is_threat =
                label.sureness & threats && !(label.move == own.move && is_sure(label));
            next = is_threat && keeps_refilling ? refilled(graph, next) : next;
            if (is_threat && !bit_test(prover->is_won, next) &&
                prover->seen_in[next] != prover->closures) {
                prover->seen_in[next] = prover->closures;
                ARENA_PUSH(&prover->search->arena, prover->closure, next);
            }
        }
    }
    return true;
}

static void mark_won(Prover *prover, uint32_t state) {
    bit_set(prover->is_won, state);
    ARENA_PUSH(&prover->search->arena, prover->fresh, state);
}

static void try_state(Prover *prover, uint32_t state) {
    Exits exits = exits_of(&prover->search->graph, state);
    uint32_t tried = NONE;
    for (uint32_t i = 0; i < exits.edges.count; i++) {
        if (exits.edges.labels[i].move == tried || !begins_good_group(prover, exits, i)) {
            continue;
        }
        tried = exits.edges.labels[i].move;
        if (stays_good(prover, state, exits.edges.labels[i], false) ||
            (prover->search->model->has_clocks &&
             stays_good(prover, state, exits.edges.labels[i], true))) {
            for (uint32_t k = 0; k < prover->closure.count; k++) {
                mark_won(prover, prover->closure.items[k]);
            }
            return;
        }
    }
}

static void spread(Prover *prover) {
    const Sources *sources = &prover->search->sources;
    for (uint32_t at = 0; at < prover->fresh.count; at++) {
        uint32_t state = prover->fresh.items[at];
        for (uint32_t i = sources->first[state]; i < sources->first[state + 1]; i++) {
            if (!bit_test(prover->is_won, sources->states[i])) {
                try_state(prover, sources->states[i]);
            }
        }
        if (at % 1024 == 0 && qs_must_stop(prover->search->checker)) {
            break;
        }
    }
    prover->fresh.count = 0;
}

void qs_add_won(Prover *prover, uint32_t state) {
    mark_won(prover, state);
    spread(prover);
}

void qs_begin_proof(Prover *prover) {
    Explicit *search = prover->search;
    Graph *graph = &search->graph;
    qs_sketch_states(search);
    prover->is_won = new_bits(&search->arena, graph->count);
    prover->seen_in =
        prover->seen_in ? prover->seen_in : ARENA_ARRAY(&search->arena, uint32_t, graph->count);
    for (uint32_t state = 0; state < graph->count; state++) {
        if (traits_of(graph, state) & TRAIT_FINISHED) {
            mark_won(prover, state);
        }
    }
    spread(prover);
}
