// The explicit engine: every state of the model, one by one.
#pragma once

#include "check/model/model.h"
#include "check/search/graph.h"

// Some bits of one word of a key. A slot that outgrows its field gets another, for its higher bits.
typedef struct Field {
    uint32_t word, shift, mask;
    uint32_t bits;
    uint32_t next; // or NONE
} Field;

// A claim that holds in a state, or after one more move from there.
typedef struct Sighting {
    Claim claim;
    uint32_t subject;
    uint32_t state;
    bool has_move;
    Waypoint last;
} Sighting;

typedef struct Explicit {
    Space space;
    Graph graph;
    Checker *checker;
    Model *model;
    Arena arena;

    LIST(Field) fields; // the first of each slot; then of being doomed and refilled; then the rest
    uint32_t doomed_field, refilled_field;
    IndexList outgrown;     // slots
    uint32_t *single_marks; // a key with the facts that have one `!`
    uint32_t mark_words;
    IndexList many_marks; // the checkpoints with more
    uint32_t *state;      // of the key being expanded, if `is_unpacked`
    bool is_unpacked;
    bool is_exploring; // states are being seen for the first time
    IndexList trees;
    LIST(Sighting) sightings;

    // In a game with levels, once they are needed.
    uint32_t *parents;
    uint64_t *sketches;
    IndexMap states_by_sketch;
    Sources sources;
} Explicit;

// ---- explicit.c ----

// The evidence is then complete, or the checker has a stop or a gap. A trial that finds more
// states than that is thrown away, and gives false.
bool qs_search_explicitly(Model *model, uint32_t most_states, bool is_trial);

// ---- keys.c ----

void qs_open_explicit(Explicit *search, Model *model);
// Fills in the state's slots.
void qs_unpack_state(const Explicit *search, uint32_t number, uint32_t *state);
uint32_t qs_slot_in(const Explicit *search, uint32_t number, uint32_t slot);
// The number of that real state, or 0 if the search hasn't found it.
uint32_t qs_number_of(Explicit *search, const uint32_t *state);

// ---- ways.c ----

// The edge as a waypoint. `successor`, which may be NULL, gets all of it but its lists.
Waypoint qs_waypoint_of(Explicit *search, LosingEdge edge, Successor *successor);
// The way there that is likeliest to be playable, in the checker's arena.
Way qs_way_to(Explicit *search, uint32_t state);
// Makes `sketches`, and `states_by_sketch` with the first real state of each.
void qs_sketch_states(Explicit *search);
// By sketch: how far it is to one of the goals.
IndexMap qs_distances_to(Explicit *search, const uint64_t *goals);

// ---- prospects.c ----

// Fills in a trap's prospects, and its scene, from the edge that loses the game.
void qs_survey_trap(Explicit *search, Losses losses, LosingEdge edge, Witness *witness);

// ---- sure.c ----

// Which states surely lead to a finish.
typedef struct Prover {
    Explicit *search;
    uint64_t *is_won;
    IndexList fresh; // won, but their sources are still to be tried
    IndexList closure;
    uint32_t *seen_in; // by state: the last closure that had it
    uint32_t closures;
    bool allows_feats;
    IndexList barred_feats;
} Prover;

// Starts again from the finishes.
void qs_begin_proof(Prover *prover);
void qs_add_won(Prover *prover, uint32_t state);

static inline bool needs_proof(const Graph *graph, uint32_t state) {
    return (traits_of(graph, state) & (TRAIT_MENU | TRAIT_DOOMED | TRAIT_REFILLED)) == TRAIT_MENU;
}

// ---- proof.c ----

// For a game with levels: finds a real play for a witness, with the whole graph as a guide if its
// own way can't be followed. `goals` are the states that bear it out.
void qs_play_witness(Explicit *search, Witness *witness, const uint64_t *goals);
// The same for a trap, which any lost state bears out.
void qs_play_trap(Explicit *search, Witness *witness, Losses losses, bool uses_graph);
// For one in which no state is sure to be lost: shows that each can surely be won, or refutes one
// at its last moment, or leaves a gap.
void qs_prove_levels(Explicit *search, const uint64_t *is_safe);

// ---- probe.c ----

typedef enum ProbeResult { PROBE_FINISHES, PROBE_IS_LOST, PROBE_GIVES_UP } ProbeResult;

// Looks for a finish from one state. `refilled`, unless it is NONE, is a variable that never runs
// down. `endings`, unless it is NULL, gets the losing ones that it meets without taking harm.
ProbeResult qs_probe(Model *model, const uint32_t *state, uint32_t refilled, uint64_t *endings);

// ---- random_play.c ----

// Adds what it meets to the evidence.
RandomPlay qs_play_at_random(Model *model);
