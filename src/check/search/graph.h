// A breadth-first search that keeps every state, for any kind of state.
#pragma once

#include "check/checker.h"

typedef enum Trait {
    TRAIT_MENU = 1 << 0,   // no choice is open, so the player may be stuck
    TRAIT_CHOICE = 1 << 1, // inside a special choice that has an option
    TRAIT_WON = 1 << 2,
    TRAIT_FINISHED = 1 << 3,   // by a winning ending, or a fair one
    TRAIT_DOOMED = 1 << 4,     // by `Rules.Doomed`, here or on the way here
    TRAIT_REFILLED = 1 << 5,   // a clock has been refilled, so no real play is here
    TRAIT_UNEXPLORED = 1 << 6, // it may have more edges than it shows
    TRAIT_LOST = 1 << 7,       // by any other ending
} Trait;

// What an edge is. See Successor for the last three.
typedef struct Label {
    uint32_t move;
    uint32_t feat;
    uint16_t group, sureness;
} Label;

typedef struct Successors {
    Arena *arena;
    IndexList keys;
    LIST(Label) labels; // only if wanted
    bool wants_labels;
} Successors;

// A kind of state. A key is a number of words, and states are equal when their keys are.
typedef struct Space Space;
struct Space {
    Checker *checker;
    uint32_t key_bits;
    // Otherwise they are worked out again when they are needed, which saves most of the memory.
    bool keeps_edges;
    // Adds where each move leads, and gives the state's traits. It gives the same when asked again.
    // State 0 is the moment before a new game, and its key is NULL.
    uint32_t (*expand)(Space *space, uint32_t state, const uint32_t *key, Successors *successors);
    // Optional. True if some key didn't fit, and `key_bits` has been raised. Old keys stay right if
    // zeros are added to them.
    bool (*widen)(Space *space);
};

static inline uint32_t key_words(const Space *space) {
    return MAX((space->key_bits + 31) / 32, 1);
}

// Room for the key of one more successor.
static inline uint32_t *add_successor(const Space *space, Successors *successors, Label label) {
    IndexList *keys = &successors->keys;
    if (successors->wants_labels) {
        ARENA_PUSH(successors->arena, successors->labels, label);
    }
    (void)LIST_RESERVE(&successors->arena->allocator, *keys,
                       (size_t)keys->count + key_words(space));
    keys->count += key_words(space);
    return keys->items + keys->count - key_words(space);
}

typedef struct Edges {
    const uint32_t *targets;
    const Label *labels; // may be NULL unless they were asked for
    uint32_t count;
} Edges;

enum { STATES_A_MILESTONE = 8 };

// States are numbered as they are found. It must stay where it is.
typedef struct Graph {
    Space *space;
    Arena arena;
    uint32_t count;
    uint32_t words; // of a key
    IndexList keys;
    LIST(uint8_t) traits; // of the states that have been expanded
    IndexList milestones; // how many states there were before every eighth was expanded
    uint32_t first_win;   // or NONE
    bool is_complete;

    IndexList first_edges, targets; // where edges are kept
    LIST(Label) labels;
    Successors scratch; // where they aren't

    uint32_t *slots; // states by the hash of their key, or 0
    uint32_t slot_count;
    bool is_direct; // by the key itself
} Graph;

typedef struct SearchLimits {
    uint32_t most_states; // 0 for any number
    bool stops_at_win;
} SearchLimits;

// ---- graph.c ----

void qs_explore(Graph *graph, Space *space, SearchLimits limits);
void qs_release_graph(Graph *graph);

static inline uint32_t traits_of(const Graph *graph, uint32_t state) {
    return state < graph->traits.count ? graph->traits.items[state] : TRAIT_UNEXPLORED;
}

static inline const uint32_t *key_of(const Graph *graph, uint32_t state) {
    return state == 0 ? NULL : graph->keys.items + (size_t)state * graph->words;
}

// 0 if there is none.
uint32_t qs_state_with(const Graph *graph, const uint32_t *key);
// Valid until it is called again.
Edges qs_edges_of(Graph *graph, uint32_t state, bool wants_labels);
// The states of a shortest way there, from state 0, in the graph's arena.
IndexList qs_states_to(Graph *graph, uint32_t state);
// Of the first edge from one to the other.
Label qs_label_between(Graph *graph, uint32_t from, uint32_t to);

// ---- judge.c ----

// Edges by where they lead.
typedef struct Sources {
    uint32_t *first; // by state, and one more
    uint32_t *states;
} Sources;

Sources qs_find_sources(Graph *graph);
// The states that have any of those traits.
uint64_t *qs_states_with(Graph *graph, uint32_t traits);
// Adds to a set of goals every state that leads to one.
uint64_t *qs_spread_back(Graph *graph, uint64_t *goals);

// A move from a safe state to one that isn't, and from which a stuck state follows, loses the game.
typedef struct Losses {
    uint64_t *is_safe;
    uint64_t *is_lost; // NULL if nobody can get stuck
} Losses;

// For CLAIM_TRAP or CLAIM_ENDLESS.
Losses qs_find_losses(Graph *graph, Claim claim);

typedef struct LosingEdge {
    uint32_t from, to;
    Label label;
} LosingEdge;

// Goes through them, those nearest to the start first, while `visit` gives true.
void qs_each_losing_edge(Graph *graph, Losses losses, bool visit(void *context, LosingEdge edge),
                         void *context);

enum { MOST_TRAPS = 50 };
