#include "check/search/graph.h"

enum { BATCH = 32, FIRST_SLOTS = 256, MOST_DIRECT_BITS = 28, MOST_ENTRIES = 1 << 30 };

static bool same_key(const uint32_t *a, const uint32_t *b, uint32_t words) {
    return a[0] == b[0] && (words == 1 || memcmp(a, b, words * sizeof *a) == 0);
}

static inline uint32_t home_slot(const Graph *graph, const uint32_t *key) {
    if (graph->is_direct) {
        return key[0];
    }
    uint64_t hash = 0;
    for (uint32_t i = 0; i < graph->words; i++) {
        hash = (hash + key[i]) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return (uint32_t)(hash * 0xBF58476D1CE4E5B9U >> 32) & (graph->slot_count - 1);
}

static inline uint32_t *find_slot(const Graph *graph, const uint32_t *key) {
    uint32_t at = home_slot(graph, key);
    while (!graph->is_direct && graph->slots[at] != 0 &&
           !same_key(key_of(graph, graph->slots[at]), key, graph->words)) {
        at = (at + 1) & (graph->slot_count - 1);
    }
    return &graph->slots[at];
}

uint32_t qs_state_with(const Graph *graph, const uint32_t *key) {
    return *find_slot(graph, key);
}

// Once a hash table is an eighth the size of one with a slot for every key, that takes its place.
static void make_slots(Graph *graph) {
    uint32_t bits = graph->space->key_bits;
    qs_release(&graph->arena.allocator, graph->slots, graph->slot_count * sizeof(uint32_t));
    for (graph->slot_count = FIRST_SLOTS; graph->slot_count / 2 < graph->count;) {
        graph->slot_count *= 2;
    }
    graph->is_direct = bits <= MOST_DIRECT_BITS && graph->slot_count >= (1U << bits) / 8;
    graph->slot_count = graph->is_direct ? 1U << bits : graph->slot_count;
    graph->slots = ARENA_ARRAY(&graph->arena, uint32_t, graph->slot_count);
    for (uint32_t state = 1; state < graph->count; state++) {
        *find_slot(graph, key_of(graph, state)) = state;
    }
}

static void widen_keys(Graph *graph) {
    uint32_t words = key_words(graph->space);
    bool is_longer = words != graph->words;
    if (is_longer) {
        (void)LIST_RESERVE(&graph->arena.allocator, graph->keys, (size_t)graph->count * words);
        for (size_t state = graph->count; state-- > 0;) {
            uint32_t *key = graph->keys.items + state * words;
            memmove(key, graph->keys.items + state * graph->words, graph->words * sizeof *key);
            memset(key + graph->words, 0, (words - graph->words) * sizeof *key);
        }
        graph->keys.count = graph->count * words;
        graph->words = words;
    }
    if (is_longer || graph->is_direct) {
        make_slots(graph);
    }
}

static inline uint32_t state_for(Graph *graph, const uint32_t *key) {
    uint32_t *slot = find_slot(graph, key);
    if (*slot != 0) {
        return *slot;
    }
    for (uint32_t i = 0; i < graph->words; i++) {
        ARENA_PUSH(&graph->arena, graph->keys, key[i]);
    }
    *slot = graph->count++;
    if (!graph->is_direct && graph->count > graph->slot_count / 2) {
        make_slots(graph);
    }
    return graph->count - 1;
}

// `first` and `end` count the batch's successors.
static void add_state(Graph *graph, uint32_t traits, uint32_t first, uint32_t end) {
    const Successors *successors = &graph->scratch;
    uint32_t state = graph->traits.count;
    ARENA_PUSH(&graph->arena, graph->traits, (uint8_t)traits);
    graph->is_complete &= !(traits & TRAIT_UNEXPLORED);
    if (traits & TRAIT_WON && graph->first_win == NONE) {
        graph->first_win = state;
    }
    if (state % STATES_A_MILESTONE == 0) {
        ARENA_PUSH(&graph->arena, graph->milestones, graph->count);
    }
    for (uint32_t i = first; i < end; i++) {
        uint32_t next = state_for(graph, successors->keys.items + (size_t)i * graph->words);
        if (graph->space->keeps_edges) {
            ARENA_PUSH(&graph->arena, graph->targets, next);
            ARENA_PUSH(&graph->arena, graph->labels, successors->labels.items[i]);
        }
    }
    if (graph->space->keeps_edges) {
        ARENA_PUSH(&graph->arena, graph->first_edges, graph->targets.count);
    }
}

// Several states are expanded before any successor is looked up, so that their slots are in the
// processor's cache by then.
static void expand_batch(Graph *graph) {
    Space *space = graph->space;
    Successors *successors = &graph->scratch;
    uint32_t first = graph->traits.count;
    uint32_t count = MIN(graph->count - first, space->keeps_edges ? 1 : BATCH);
    uint32_t ends[BATCH + 1] = {0};
    uint32_t traits[BATCH];
    successors->keys.count = successors->labels.count = 0;
    successors->wants_labels = space->keeps_edges;
    for (uint32_t i = 0, at = 0; i < count; i++) {
        traits[i] = space->expand(space, first + i, key_of(graph, first + i), successors);
        for (ends[i + 1] = ends[i]; at < successors->keys.count;
             at += graph->words, ends[i + 1]++) {
            __builtin_prefetch(&graph->slots[home_slot(graph, successors->keys.items + at)]);
        }
    }
    if (space->widen && space->widen(space)) {
        widen_keys(graph);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        add_state(graph, traits[i], ends[i], ends[i + 1]);
    }
}

void qs_explore(Graph *graph, Space *space, SearchLimits limits) {
    Checker *checker = space->checker;
    *graph = (Graph){.space = space,
                     .count = 1,
                     .words = key_words(space),
                     .first_win = NONE,
                     .is_complete = true};
    qs_open_arena(checker, &graph->arena);
    graph->scratch.arena = &graph->arena;
    for (uint32_t i = 0; i < graph->words; i++) {
        ARENA_PUSH(&graph->arena, graph->keys, 0);
    }
    ARENA_PUSH(&graph->arena, graph->first_edges, 0);
    make_slots(graph);
    bool goes_on = true;
    for (uint32_t batch = 0; goes_on; batch++) {
        expand_batch(graph);
        checker->evidence.states = graph->count - 1;
        if (MAX(graph->keys.count, graph->targets.count) > MOST_ENTRIES) {
            checker->stop = STOP_MEMORY;
        }
        goes_on = graph->traits.count < graph->count && checker->stop == STOP_NONE &&
                  (batch % 4 != 0 || !qs_must_stop(checker)) &&
                  (limits.most_states == 0 || graph->count < limits.most_states) &&
                  !(limits.stops_at_win && graph->first_win != NONE);
    }
    graph->is_complete &= graph->traits.count == graph->count;
}

void qs_release_graph(Graph *graph) {
    qs_arena_release(&graph->arena);
}

Edges qs_edges_of(Graph *graph, uint32_t state, bool wants_labels) {
    Successors *successors = &graph->scratch;
    if (state >= graph->traits.count) {
        return (Edges){0};
    }
    if (graph->space->keeps_edges) {
        uint32_t first = graph->first_edges.items[state];
        uint32_t count = graph->first_edges.items[state + 1] - first;
        return count == 0
                   ? (Edges){0}
                   : (Edges){graph->targets.items + first, graph->labels.items + first, count};
    }
    successors->keys.count = successors->labels.count = 0;
    successors->wants_labels = wants_labels;
    graph->space->expand(graph->space, state, key_of(graph, state), successors);
    uint32_t count = 0;
    for (uint32_t at = 0; at < successors->keys.count; at += graph->words) {
        // A move that was cut short may get further this time, to a state that isn't there.
        uint32_t next = qs_state_with(graph, successors->keys.items + at);
        successors->keys.items[count++] = next == 0 ? state : next;
    }
    return (Edges){successors->keys.items, successors->labels.items, count};
}

// NONE if there is no edge between them.
static uint32_t edge_to(Edges edges, uint32_t to) {
    for (uint32_t i = 0; i < edges.count; i++) {
        if (edges.targets[i] == to) {
            return i;
        }
    }
    return NONE;
}

Label qs_label_between(Graph *graph, uint32_t from, uint32_t to) {
    Edges edges = qs_edges_of(graph, from, true);
    return edges.labels[edge_to(edges, to)];
}

// The state whose expansion found this one, which is the first to have an edge to it.
static uint32_t parent_of(Graph *graph, uint32_t state) {
    uint32_t low = 0;
    for (uint32_t high = graph->milestones.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (graph->milestones.items[middle] <= state) {
            low = middle;
        } else {
            high = middle;
        }
    }
    uint32_t parent = low * STATES_A_MILESTONE;
    while (parent < state && edge_to(qs_edges_of(graph, parent, false), state) == NONE) {
        parent++;
    }
    return parent < state ? parent : 0;
}

IndexList qs_states_to(Graph *graph, uint32_t state) {
    IndexList states = {0};
    for (; state != 0; state = parent_of(graph, state)) {
        ARENA_PUSH(&graph->arena, states, state);
    }
    ARENA_PUSH(&graph->arena, states, 0);
    reverse_indices(&states);
    return states;
}
