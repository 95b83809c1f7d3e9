// Finds the traps in a graph: the states from which no edge at all leads to a finish. A state that
// isn't wholly explored might lead anywhere, so what is found in part of a game holds for all of
// it.
#include "check/search/graph.h"

enum { MOST_LOSING_EDGES = 200000, MOST_STALE_POSITIONS = 1000, KEYS_AHEAD = 128 };

Sources qs_find_sources(Graph *graph) {
    Sources sources = {.first = ARENA_ARRAY(&graph->arena, uint32_t, graph->count + 2)};
    // The first pass counts them, two places on. The second moves each start back by one place.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t state = 0; state < graph->traits.count; state++) {
            Edges edges = qs_edges_of(graph, state, false);
            for (uint32_t i = 0; i < edges.count; i++) {
                if (pass == 0) {
                    sources.first[edges.targets[i] + 2]++;
                } else {
                    sources.states[sources.first[edges.targets[i] + 1]++] = state;
                }
            }
        }
        for (uint32_t state = 0; pass == 0 && state < graph->count; state++) {
            sources.first[state + 2] += sources.first[state + 1];
        }
        if (pass == 0) {
            sources.states = ARENA_ARRAY(&graph->arena, uint32_t, sources.first[graph->count + 1]);
        }
    }
    return sources;
}

// Gabow's search for strongly connected components, cut short. Every open state leads to the one
// that is being visited, so when that has an edge to a goal, they are all goals. A component that
// closes without one leads to none. So each state is expanded once, and no edge is turned round.
typedef struct Visit {
    uint32_t position;    // in `open`
    uint32_t first_ahead; // where its successors begin
} Visit;

typedef struct Descent {
    Graph *graph;
    uint64_t *goals, *is_barren;
    IndexList open, roots; // a root is the position of a component's first state
    IndexList ahead;       // successors that are still to be followed
    LIST(Visit) path;
    IndexMap positions;
} Descent;

static void close_from(Descent *descent, uint32_t position, uint64_t *states) {
    while (descent->open.count > position) {
        bit_set(states, descent->open.items[--descent->open.count]);
    }
}

// Gives whether it has an edge to a goal.
static bool open_state(Descent *descent, uint32_t state) {
    Arena *arena = &descent->graph->arena;
    Edges edges = qs_edges_of(descent->graph, state, false);
    uint32_t position = descent->open.count;
    ARENA_PUSH(arena, descent->open, state);
    for (uint32_t i = 0; i < edges.count; i++) {
        if (bit_test(descent->goals, edges.targets[i])) {
            return true;
        }
    }
    qs_index_map_put(&descent->positions, &arena->allocator, state, position);
    ARENA_PUSH(arena, descent->roots, position);
    ARENA_PUSH(arena, descent->path, (Visit){position, descent->ahead.count});
    for (uint32_t i = 0; i < edges.count; i++) {
        ARENA_PUSH(arena, descent->ahead, edges.targets[i]);
    }
    return false;
}

static bool finds_a_goal(Descent *descent, uint32_t start) {
    IndexList *roots = &descent->roots;
    bool has_found = open_state(descent, start);
    while (!has_found && descent->path.count > 0) {
        Visit visit = descent->path.items[descent->path.count - 1];
        if (descent->ahead.count == visit.first_ahead) {
            descent->path.count--;
            if (roots->items[roots->count - 1] == visit.position) {
                close_from(descent, roots->items[--roots->count], descent->is_barren);
            }
            continue;
        }
        uint32_t state = descent->ahead.items[--descent->ahead.count];
        if (!bit_test(descent->is_barren, state)) {
            uint32_t position = index_map_get(&descent->positions, state);
            has_found = position == NONE && open_state(descent, state);
            while (position != NONE && roots->items[roots->count - 1] > position) {
                roots->count--;
            }
        }
    }
    return has_found;
}

// Any order is right. The last states to be found are mostly the nearest to an ending, so they go
// first. Where each key has a slot, the order of the keys keeps the lookups in the cache.
static uint32_t state_in_turn(const Graph *graph, uint32_t turn) {
    if (!graph->is_direct) {
        return turn;
    }
    __builtin_prefetch(graph->keys.items + graph->slots[turn - MIN(turn, KEYS_AHEAD)]);
    return graph->slots[turn];
}

uint64_t *qs_spread_back(Graph *graph, uint64_t *goals) {
    Descent descent = {graph, goals, .is_barren = new_bits(&graph->arena, graph->count)};
    uint32_t turns = graph->is_direct ? graph->slot_count : graph->traits.count;
    // State 0, which has no key, comes last.
    for (uint32_t turn = turns + 1; turn-- > 0;) {
        uint32_t state = turn == 0 ? 0 : state_in_turn(graph, turn - 1);
        if ((state == 0 && turn > 0) || bit_test(goals, state) ||
            bit_test(descent.is_barren, state)) {
            continue;
        }
        if (finds_a_goal(&descent, state)) {
            close_from(&descent, 0, goals);
            descent.roots.count = descent.ahead.count = descent.path.count = 0;
        }
        if (descent.positions.entries.count > MOST_STALE_POSITIONS) {
            qs_index_map_clear(&descent.positions);
        }
    }
    qs_index_map_release(&descent.positions, &graph->arena.allocator);
    return goals;
}

// The states whose traits, under the mask, differ from these.
static uint64_t *states_unlike(Graph *graph, uint32_t mask, uint32_t traits) {
    uint64_t *states = new_bits(&graph->arena, graph->count);
    for (uint32_t state = 0; state < graph->count; state++) {
        states[state / 64] |= (uint64_t)((traits_of(graph, state) & mask) != traits) << state % 64;
    }
    return states;
}

uint64_t *qs_states_with(Graph *graph, uint32_t traits) {
    return states_unlike(graph, traits, 0);
}

// Of the real states with that trait, those that are neither safe nor doomed. NULL if there are
// none.
static uint64_t *stuck_states(Graph *graph, Trait trait, const uint64_t *is_safe) {
    uint64_t *stuck = NULL;
    for (uint32_t state = 0; state < graph->count; state++) {
        if (!bit_test(is_safe, state) &&
            (traits_of(graph, state) & (trait | TRAIT_DOOMED | TRAIT_REFILLED)) == trait) {
            stuck = stuck ? stuck : new_bits(&graph->arena, graph->count);
            bit_set(stuck, state);
        }
    }
    return stuck;
}

Losses qs_find_losses(Graph *graph, Claim claim) {
    const Image *image = graph->space->checker->image;
    Losses losses = {0};
    // That a game can't be won says it all.
    if (qs_has_winning_ending(image) && graph->first_win == NONE && graph->is_complete) {
        return losses;
    }
    if (claim == CLAIM_TRAP && qs_has_winning_ending(image)) {
        losses.is_safe =
            qs_spread_back(graph, qs_states_with(graph, TRAIT_FINISHED | TRAIT_UNEXPLORED));
        uint64_t *traps = stuck_states(graph, TRAIT_MENU, losses.is_safe);
        losses.is_lost = traps ? qs_spread_back(graph, traps) : NULL;
    } else if (claim == CLAIM_ENDLESS && image->count.choices > 0) {
        losses.is_safe = qs_spread_back(
            graph, states_unlike(graph, TRAIT_CHOICE | TRAIT_UNEXPLORED, TRAIT_CHOICE));
        losses.is_lost = stuck_states(graph, TRAIT_CHOICE, losses.is_safe);
    }
    for (size_t i = 0; losses.is_lost && i < words_for(graph->count); i++) {
        losses.is_lost[i] &= ~losses.is_safe[i];
    }
    return losses;
}

void qs_each_losing_edge(Graph *graph, Losses losses, bool visit(void *context, LosingEdge edge),
                         void *context) {
    LIST(LosingEdge) found = {0};
    uint32_t visits = 0;
    for (uint32_t state = 0; losses.is_lost && state < graph->traits.count; state++) {
        Edges edges =
            bit_test(losses.is_safe, state) ? qs_edges_of(graph, state, true) : (Edges){0};
        found.count = 0;
        for (uint32_t i = 0; i < edges.count; i++) {
            if (bit_test(losses.is_lost, edges.targets[i])) {
                ARENA_PUSH(&graph->arena, found,
                           (LosingEdge){state, edges.targets[i], edges.labels[i]});
            }
        }
        for (uint32_t i = 0; i < found.count; i++) {
            if (!visit(context, found.items[i]) || ++visits == MOST_LOSING_EDGES ||
                (visits % 64 == 0 && qs_must_stop(graph->space->checker))) {
                return;
            }
        }
    }
}
