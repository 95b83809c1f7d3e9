// Moves one character along its route for one tick.
#pragma once

#include "runtime/state.h"

typedef enum Progress { UNDER_WAY, ARRIVED, NO_PATH } Progress;

// How far the character goes this tick. It adds up to its speed exactly in each second.
Number qs_next_stride(World *world, uint32_t slot);

// Walks toward the goal; with `stops_beside`, only to the centre of a tile next to it.
Progress qs_walk_to(qs_Play *play, World *world, uint32_t slot, Point goal, bool stops_beside);

// Walks to whichever open neighbour is farthest from the threat.
void qs_walk_away(qs_Play *play, World *world, uint32_t slot, Point threat);

// Plans a route for qs_walk_to without moving. False if there is none.
bool qs_plan_walk(qs_Play *play, const World *world, uint32_t slot, Point goal, bool stops_beside,
                  bool may_shove, Route *route);

// Moves what is pushable on the tile one further, if there is room.
bool qs_shove(qs_Play *play, World *world, TilePoint tile, Direction direction);
