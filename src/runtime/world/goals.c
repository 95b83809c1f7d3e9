#include "runtime/world/goals.h"

#include "runtime/story/story.h"
#include "runtime/world/filter.h"
#include "runtime/world/players.h"

const LevelGoal *qs_current_goal(qs_Play *play) {
    const World *world = current_world(play);
    Range goals = world ? world->level->goals : (Range){0};
    for (uint32_t i = goals.first; i < goals.first + goals.count; i++) {
        if (guard_holds(play, &play->image->goals[i].guard, NULL)) {
            return &play->image->goals[i];
        }
    }
    return NULL;
}

uint32_t qs_goal_target(qs_Play *play, const LevelGoal *goal) {
    const World *world = current_world(play);
    uint32_t player = world_find(world, FIRST_PLAYER_ID);
    Search search = {play, &play->program, &(Cast){0}};
    const uint64_t *matches =
        goal->target == NONE || player == NONE ? NULL : qs_filter_bits(&search, goal->target);
    uint32_t nearest = NONE;
    uint32_t fewest_steps = UINT32_MAX;
    for (uint32_t slot = 0; matches && (slot = bit_next(matches, world_words(world), slot)) != NONE;
         slot++) {
        uint32_t steps = (uint32_t)steps_between(tile_of(world_position(world, player)),
                                                 tile_of(world_position(world, slot)));
        if (steps < fewest_steps) {
            fewest_steps = steps;
            nearest = slot;
        }
    }
    return nearest;
}
