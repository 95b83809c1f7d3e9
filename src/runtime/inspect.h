// How code outside the runtime reads a play. It never reaches into `State` itself, so that the
// runtime alone knows how the state is laid out. See also world/inspect.h and workshop/inspect.h,
// and intervene.h for changes.
#pragma once

#include "runtime/state.h"

// Played in levels, since the game began.
static inline uint64_t ticks_played(const qs_Play *play) {
    return play->state.time;
}

static inline bool is_in_choice(const qs_Play *play) {
    return play->state.story.choice != NONE;
}

// A number, or a text's code.
static inline Number variable_value(const qs_Play *play, uint32_t variable) {
    return play->state.values[variable];
}

// In all the levels that have a world.
static inline uint32_t total_objects(const qs_Play *play) {
    return play->state.worlds.object_count;
}

// Runs of triggers that are kept from one command to the next.
static inline uint32_t total_runs(const qs_Play *play) {
    return play->state.scripts.runs.count;
}

// As of the last tick. Players count from 0.
static inline uint32_t held_buttons(const qs_Play *play, uint32_t player) {
    return play->state.worlds.held[player];
}

// A level as it stands, whether or not the player is in it. NULL if it hasn't been needed yet.
static inline const World *world_of_level(const qs_Play *play, uint32_t level) {
    return play->state.worlds.of_level[level];
}

// Whose hands a report shows: see qs_look_as. Players count from 0.
static inline uint32_t looking_player(const qs_Play *play) {
    return MAX(play->step.looker, 1) - 1;
}
