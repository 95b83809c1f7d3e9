// What the player should do next in a level. It follows from the state, and is no part of it.
#pragma once

#include "runtime/state.h"

// NULL if there is none, as outside a level.
const LevelGoal *qs_current_goal(qs_Play *play);

// The slot of the match of the goal's target that is nearest to the player, or NONE.
uint32_t qs_goal_target(qs_Play *play, const LevelGoal *goal);
