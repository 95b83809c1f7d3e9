// Finds the traps in a graph: the states from which no edge at all leads to a finish. A state that
// isn't wholly explored might lead anywhere, so what is found in part of a game holds for all of
// it.
#include "check/search/graph.h"

enum { MOST_LOSING_EDGES = 200000, MOST_SWEEPS = 4 };

Sources qs_find_sources(Graph *graph, const uint64_t *left_out) {
    Sources sources = {.first = ARENA_ARRAY(&graph->arena, uint32_t, graph->count + 2)};
    // The first pass counts them, two places on. The second moves each start back by one place.
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t state = 0; state < graph->traits.count; state++) {
            Edges edges = left_out && bit_test(left_out, state) ? (Edges){0}
                                                                : qs_edges_of(graph, state, false);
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

// Adds each state that has an edge to a goal, from the last to the first. A few rounds of that
// decide most games. Gives how many states it added.
static uint32_t sweep_back(Graph *graph, uint64_t *goals) {
    uint32_t added = 0;
    for (uint32_t state = graph->traits.count; state-- > 0;) {
        Edges edges = bit_test(goals, state) ? (Edges){0} : qs_edges_of(graph, state, false);
        for (uint32_t i = 0; i < edges.count; i++) {
            if (bit_test(goals, edges.targets[i])) {
                bit_set(goals, state);
                added++;
                break;
            }
        }
    }
    return added;
}

uint64_t *qs_spread_back(Graph *graph, uint64_t *goals) {
    for (int round = 0; round < MOST_SWEEPS; round++) {
        if (sweep_back(graph, goals) == 0) {
            return goals;
        }
    }
    Sources sources = qs_find_sources(graph, goals);
    IndexList queue = {0};
    for (uint32_t state = 0; state < graph->count; state++) {
        if (bit_test(goals, state) && sources.first[state] != sources.first[state + 1]) {
            ARENA_PUSH(&graph->arena, queue, state);
        }
    }
    while (queue.count > 0) {
        uint32_t state = queue.items[--queue.count];
        for (uint32_t i = sources.first[state]; i < sources.first[state + 1]; i++) {
            if (!bit_test(goals, sources.states[i])) {
                bit_set(goals, sources.states[i]);
                ARENA_PUSH(&graph->arena, queue, sources.states[i]);
            }
        }
    }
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
