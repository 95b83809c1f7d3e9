#include "check/graph.h"

enum { BATCH = 32, FIRST_SLOTS = 256, MOST_DIRECT_BITS = 28, MOST_ENTRIES = 1 << 30 };

static const uint32_t *key_of(const Graph *graph, uint32_t state) {
    return state == 0 ? NULL : graph->keys.items + (size_t)state * key_words(graph->space);
}

static bool same_key(const uint32_t *a, const uint32_t *b, uint32_t words) {
    return a[0] == b[0] && (words == 1 || memcmp(a, b, words * sizeof *a) == 0);
}

static uint32_t home_slot(const Graph *graph, const uint32_t *key, uint32_t words) {
    if (graph->is_direct) {
        return key[0];
    }
    uint64_t hash = 0;
    for (uint32_t i = 0; i < words; i++) {
        hash = (hash + key[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * 0xBF58476D1CE4E5B9U >> 32) & (graph->slot_count - 1);
}

static uint32_t *find_slot(const Graph *graph, const uint32_t *key, uint32_t words) {
    uint32_t at = home_slot(graph, key, words);
    while (!graph->is_direct && graph->slots[at] != 0 &&
           !same_key(graph->keys.items + (size_t)graph->slots[at] * words, key, words)) {
        at = (at + 1) & (graph->slot_count - 1);
    }
    return &graph->slots[at];
}

static void release_slots(Graph *graph) {
    qs_release(&graph->arena.allocator, graph->slots, graph->slot_count * sizeof(uint32_t));
    graph->slots = NULL;
}

// Once a hash table is an eighth the size of one with a slot for every key, that takes its place.
static void grow_slots(Graph *graph) {
    uint32_t bits = graph->space->key_bits;
    release_slots(graph);
    graph->slot_count = MAX(graph->slot_count * 2, FIRST_SLOTS);
    graph->is_direct = bits <= MOST_DIRECT_BITS && graph->slot_count >= (1U << bits) / 8;
    graph->slot_count = graph->is_direct ? 1U << bits : graph->slot_count;
    graph->slots = ARENA_ARRAY(&graph->arena, uint32_t, graph->slot_count);
    for (uint32_t state = 1; state < graph->count; state++) {
        *find_slot(graph, key_of(graph, state), key_words(graph->space)) = state;
    }
}

static uint32_t state_for(Graph *graph, const uint32_t *key, uint32_t words) {
    uint32_t *slot = find_slot(graph, key, words);
    if (*slot != 0) {
        return *slot;
    }
    for (uint32_t i = 0; i < words; i++) {
        ARENA_PUSH(&graph->arena, graph->keys, key[i]);
    }
    *slot = graph->count++;
    if (!graph->is_direct && graph->count > graph->slot_count / 2) {
        grow_slots(graph);
    }
    return graph->count - 1;
}

static void add_edges(Graph *graph, uint32_t state, const uint32_t *key, const uint32_t *end) {
    uint32_t words = key_words(graph->space);
    uint32_t first = graph->edges.count;
    if (state % STATES_A_MILESTONE == 0) {
        ARENA_PUSH(&graph->arena, graph->milestones, (Milestone){first, graph->count});
    }
    for (; key != end; key += words) {
        uint32_t next = state_for(graph, key, words);
        if (next != state) {
            ARENA_PUSH(&graph->arena, graph->edges, next);
        }
    }
    if (graph->edges.count == first) {
        ARENA_PUSH(&graph->arena, graph->edges, state);
    }
    graph->edges.items[graph->edges.count - 1] |= LAST_EDGE;
}

// Several states are expanded before any successor is looked up, so that their slots are in the
// processor's cache by then.
static void expand_batch(Graph *graph, Successors *successors) {
    Space *space = graph->space;
    uint32_t words = key_words(space);
    uint32_t first = graph->traits.count;
    uint32_t count = MIN(graph->count - first, BATCH);
    uint32_t ends[BATCH + 1] = {0};
    successors->keys.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        space->checker->state = first + i;
        uint32_t traits = space->expand(space, key_of(graph, first + i), successors);
        ARENA_PUSH(&graph->arena, graph->traits, (uint8_t)traits);
        graph->is_complete &= !(traits & TRAIT_UNEXPLORED);
        if (traits & TRAIT_WON && graph->first_win == NONE) {
            graph->first_win = first + i;
        }
        ends[i + 1] = successors->keys.count;
        for (uint32_t at = ends[i]; at < ends[i + 1]; at += words) {
            __builtin_prefetch(&graph->slots[home_slot(graph, successors->keys.items + at, words)]);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        add_edges(graph, first + i, successors->keys.items + ends[i],
                  successors->keys.items + ends[i + 1]);
    }
}

void qs_explore(Graph *graph, Space *space, SearchLimits limits) {
    Checker *checker = space->checker;
    *graph = (Graph){.space = space, .count = 1, .first_win = NONE, .is_complete = true};
    qs_open_arena(checker, &graph->arena);
    Successors successors = {.arena = &graph->arena};
    for (uint32_t i = 0; i < key_words(space); i++) {
        ARENA_PUSH(&graph->arena, graph->keys, 0);
        ARENA_PUSH(&graph->arena, successors.keys, 0);
    }
    grow_slots(graph);
    do {
        expand_batch(graph, &successors);
        checker->evidence.states = graph->count - 1;
        if (MAX(graph->keys.count, graph->edges.count) > MOST_ENTRIES) {
            checker->stop = STOP_MEMORY;
        }
    } while (graph->traits.count < graph->count && !qs_must_stop(checker) &&
             (limits.most_states == 0 || graph->count < limits.most_states) &&
             !(limits.stops_at_win && graph->first_win != NONE));
    graph->is_complete &= graph->traits.count == graph->count;
    release_slots(graph);
    LIST_RELEASE(&graph->arena.allocator, successors.keys);
}

void qs_release_graph(Graph *graph) {
    qs_arena_release(&graph->arena);
}

Turn qs_turn_between(Graph *graph, uint32_t from, uint32_t to) {
    Space *space = graph->space;
    Arena arena;
    qs_open_arena(space->checker, &arena);
    Successors successors = {.arena = &arena, .wants_turns = true};
    space->checker->state = from;
    space->expand(space, key_of(graph, from), &successors);
    uint32_t i = 0;
    while (!same_key(successors.keys.items + (size_t)i * key_words(space), key_of(graph, to),
                     key_words(space))) {
        i++;
    }
    Turn turn = successors.turns.items[i];
    qs_arena_release(&arena);
    return turn;
}

// The state whose expansion found this one, which is the first to have an edge to it.
static uint32_t parent_of(const Graph *graph, uint32_t state) {
    uint32_t low = 0;
    for (uint32_t high = graph->milestones.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(graph->milestones.items[middle].states <= state ? &low : &high) = middle;
    }
    uint32_t parent = low * STATES_A_MILESTONE;
    for (const uint32_t *edge = first_edge(graph, parent); (*edge & ~LAST_EDGE) != state; edge++) {
        parent += *edge >> 31;
    }
    return parent;
}

TurnList qs_turns_to(Graph *graph, uint32_t state) {
    TurnList turns = {0};
    for (uint32_t parent; state != 0; state = parent) {
        parent = parent_of(graph, state);
        Turn turn = qs_turn_between(graph, parent, state);
        CHECK_PUSH(graph->space->checker, turns, turn);
    }
    for (uint32_t i = 0; i < turns.count / 2; i++) {
        Turn turn = turns.items[i];
        turns.items[i] = turns.items[turns.count - 1 - i];
        turns.items[turns.count - 1 - i] = turn;
    }
    return turns;
}
