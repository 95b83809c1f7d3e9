// The state of one search for a real play.
#pragma once

#include "check/replay/performer.h"
#include "check/search/heap.h"
#include "runtime/world/objects.h"

enum {
    DETOUR = 8,      // what a step off the guide counts as
    STEP_ON_WAY = 2, // as between neighbours in a graph's distances
};

typedef struct Stage {
    uint32_t parent; // or NONE
    qs_Play *play;   // NULL once it has been let go
    uint32_t *state; // likewise
    TextList lines;
    Intent intent; // that led here
    uint64_t sketch;
    uint32_t distance;
    uint32_t trigger;
    IndexList begun; // feats, since the start
    IndexList tastes;
    Point poise;        // where the player has been standing in wait, or 0,0
    bool has_travelled; // its step ended in another level
    bool is_beyond;     // the way's end has been passed
} Stage;

// An intent to play from a stage, or else the rest of its intents to be listed.
typedef struct Task {
    uint32_t stage;
    uint32_t distance;
    bool lists_all;
    Intent intent;
} Task;

typedef struct Pursuit {
    const Quest *quest;
    Model *model;
    Checker *checker;
    Arena arena;
    Performer performer;
    IndexMap waypoints; // by sketch: the last index in the way
    IndexMap visited;   // the soonest tick at which each was
    LIST(Stage) stages;
    LIST(Task) tasks;
    Heap queue;
    IndexList holding; // the stages that have a play, oldest first
    LIST(qs_Play *) spare_plays;
    LIST(uint32_t *) spare_states;
    uint32_t *guess;
    uint64_t seed;
    Arrival arrival;
    uint32_t goal; // a stage, or NONE
} Pursuit;

// NONE if the guide doesn't know it.
static inline uint32_t distance_of(const Pursuit *pursuit, uint64_t sketch, bool is_beyond) {
    const Quest *quest = pursuit->quest;
    if (is_beyond || quest->distances) {
        const IndexMap *distances = is_beyond ? quest->onward : quest->distances;
        return distances ? index_map_get(distances, sketch) : NONE;
    }
    uint32_t index = index_map_get(&pursuit->waypoints, sketch);
    return index == NONE ? NONE : (quest->witness->way.count - 1 - index) * STEP_ON_WAY;
}

static inline bool is_under_attack(const qs_Play *play) {
    const World *world = current_world(play);
    for (uint32_t slot = 0; world && slot < world_slot_count(world); slot++) {
        if (actor_of(world, slot)->order == ORDER_ATTACK &&
            actor_of(world, slot)->target == FIRST_PLAYER_ID) {
            return true;
        }
    }
    return false;
}

// ---- pursuit.c ----

// Gives the stage its play and state again, if they have been let go.
Stage *qs_revive_stage(Pursuit *pursuit, uint32_t index);

// ---- intents.c ----

// Queues what the guide suggests, and the listing of the rest. Just after qs_abstract of the
// stage's play.
void qs_plan_from(Pursuit *pursuit, uint32_t index);
void qs_list_all_intents(Pursuit *pursuit, uint32_t index);

// ---- script.c ----

Playback *qs_playback_of(Pursuit *pursuit);
