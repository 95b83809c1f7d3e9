// All that the oracle reads from inside the runtime. The public API tells the same, but by names,
// which is too slow for millions of states. Nothing here changes a play.
#pragma once

#include "image/geometry.h"

#include <questsmith/world.h>

// Equal for two plays only if the same gestures have the same outcomes in both. It leaves out the
// random generator, the ids of spawned objects, and what no timer can tell about a clock.
uint64_t peek_key(const qs_Play *play, bool with_facing);
// The same, but with the player's place only to a twentieth of a tile, and no facing.
uint64_t peek_rough_key(const qs_Play *play);

// Changes when a die is rolled that no qs_play_roll has fixed.
uint64_t peek_dice(const qs_Play *play);

bool peek_has_ended(const qs_Play *play);
bool peek_time_passes(const qs_Play *play);

// NONE in a text location.
uint32_t peek_level(const qs_Play *play);

// The rest are about the level that the player is in.
uint64_t peek_level_clock(const qs_Play *play);
Point peek_position(const qs_Play *play);
bool peek_is_wall(const qs_Play *play, TilePoint tile);
bool peek_is_blocked(const qs_Play *play, TilePoint tile);

// The objects that `use`, `take`, `work` or `attack` might act on from here.
uint32_t peek_target_count(qs_Play *play, qs_Button button);
