// Shortest paths and lines of sight. Paths step between tiles that share a side.
#pragma once

#include "runtime/state.h"

typedef struct PathRequest {
    TilePoint from;
    TilePoint to;
    bool stops_beside; // a tile next to `to` will do
    bool shoves;       // tiles that hold something pushable count as open
} PathRequest;

// Fills in the route's first steps. False if there is no path.
bool qs_plan_route(qs_Play *play, const World *world, const PathRequest *request, Route *route);

// The one pushable object that alone blocks the tile, or NONE.
uint32_t qs_pushable_at(const Image *image, const World *world, TilePoint tile);

// Nothing blocks the tiles between the two points' own.
bool qs_is_line_clear(const World *world, Point from, Point to);

// On the same tile or one of the eight around it, and not round a closed corner.
bool qs_is_in_reach(const World *world, Point from, Point to);
