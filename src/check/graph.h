// A breadth-first search that keeps every state and every edge, for any kind of state.
#pragma once

#include "check/checker.h"

typedef enum Trait {
    TRAIT_MENU = 1 << 0,   // the player is free to act, and so may be stuck
    TRAIT_CHOICE = 1 << 1, // inside a special choice that has an option
    TRAIT_WON = 1 << 2,
    TRAIT_DOOMED = 1 << 3,     // by `Rules.Doomed`, here or on the way here
    TRAIT_TIMED = 1 << 4,      // time runs
    TRAIT_UNEXPLORED = 1 << 5, // it may have more edges than it shows
    TRAIT_HOPELESS = 1 << 6,   // in a game with levels: not even its outlook has a win
} Trait;

typedef struct Successors {
    Arena *arena;
    IndexList keys;
    TurnList turns; // only if wanted
    bool wants_turns;
} Successors;

// A kind of state. A key is a fixed number of words, and states are equal when their keys are.
typedef struct Space Space;
struct Space {
    Checker *checker;
    uint32_t key_bits;
    // Adds where each turn leads, and gives the state's traits. It gives the same when asked again.
    // A NULL key is the moment before a new game.
    uint32_t (*expand)(Space *space, const uint32_t *key, Successors *successors);
};

static inline uint32_t key_words(const Space *space) {
    return MAX((space->key_bits + 31) / 32, 1);
}

// Room for the key of one more successor.
static inline uint32_t *add_successor(const Space *space, Successors *successors, Turn turn) {
    IndexList *keys = &successors->keys;
    if (successors->wants_turns) {
        ARENA_PUSH(successors->arena, successors->turns, turn);
    }
    (void)LIST_RESERVE(&successors->arena->allocator, *keys,
                       (size_t)keys->count + key_words(space));
    keys->count += key_words(space);
    return keys->items + keys->count - key_words(space);
}

// Marks each state's last edge. A state with no other has one to itself.
#define LAST_EDGE 0x80000000U

enum { STATES_A_MILESTONE = 8 };

// How things stood before a state was expanded.
typedef struct Milestone {
    uint32_t edges;
    uint32_t states;
} Milestone;

// States are numbered as they are found, and state 0 is the moment before a new game. It must stay
// where it is.
typedef struct Graph {
    Space *space;
    Arena arena;
    uint32_t count;
    IndexList keys;
    LIST(uint8_t) traits; // of the states that have been expanded
    IndexList edges;
    LIST(Milestone) milestones;
    uint32_t first_win; // or NONE
    bool is_complete;

    uint32_t *slots; // while searching: states by the hash of their key, or 0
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

// Of a state that has been expanded.
static inline const uint32_t *first_edge(const Graph *graph, uint32_t state) {
    const uint32_t *edge =
        graph->edges.items + graph->milestones.items[state / STATES_A_MILESTONE].edges;
    for (uint32_t skipped = 0; skipped < state % STATES_A_MILESTONE; edge++) {
        skipped += *edge >> 31;
    }
    return edge;
}

// The first turn that leads from one to the other.
Turn qs_turn_between(Graph *graph, uint32_t from, uint32_t to);

// A shortest way there, in the checker's arena.
TurnList qs_turns_to(Graph *graph, uint32_t state);

// ---- judge.c ----

enum { MOST_TRAPS = 50 };

// Gives the subject of a witness that ends with it.
uint32_t qs_note_losing_turn(Checker *checker, Turn turn);

// Adds a witness for each of the checker's sightings, for a win, and for each move into a trap.
void qs_judge(Graph *graph);

// ---- random_play.c ----

// Adds what it meets to the evidence.
RandomPlay qs_play_at_random(Space *space);
