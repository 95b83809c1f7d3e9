// Points, tiles and distances.
#pragma once

#include "image/level.h"

// A column and a row.
typedef struct TilePoint {
    int32_t x, y;
} TilePoint;

// In the order of the first four buttons.
typedef enum Direction { UP, DOWN, LEFT, RIGHT } Direction;

static inline Point point_at(Number x, Number y) {
    const Number farthest = (Number)MAX_LEVEL_SIDE * TILE;
    return (Point){(int32_t)number_clamp(x, -farthest, farthest),
                   (int32_t)number_clamp(y, -farthest, farthest)};
}

static inline bool same_point(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool same_tile(TilePoint a, TilePoint b) {
    return a.x == b.x && a.y == b.y;
}

static inline TilePoint tile_of(Point at) {
    return (TilePoint){(at.x < 0 ? at.x - TILE + 1 : at.x) / TILE,
                       (at.y < 0 ? at.y - TILE + 1 : at.y) / TILE};
}

static inline Point centre_of(TilePoint tile) {
    return (Point){tile.x * TILE + HALF_TILE, tile.y * TILE + HALF_TILE};
}

static inline TilePoint tile_toward(TilePoint tile, Direction direction) {
    return (TilePoint){tile.x + (direction == RIGHT) - (direction == LEFT),
                       tile.y + (direction == DOWN) - (direction == UP)};
}

static inline Direction opposite_of(Direction direction) {
    return (Direction)(direction ^ 1);
}

// The nearest of the four; down if the points are the same.
static inline Direction direction_between(Point from, Point to) {
    Number dx = (Number)to.x - from.x;
    Number dy = (Number)to.y - from.y;
    if (number_abs(dx) > number_abs(dy)) {
        return dx < 0 ? LEFT : RIGHT;
    }
    return dy < 0 ? UP : DOWN;
}

static inline uint32_t steps_between(TilePoint a, TilePoint b) {
    return (uint32_t)(number_abs(a.x - b.x) + number_abs(a.y - b.y));
}

static inline uint64_t distance_squared(Point a, Point b) {
    int64_t dx = (int64_t)a.x - b.x;
    int64_t dy = (int64_t)a.y - b.y;
    return (uint64_t)(dx * dx) + (uint64_t)(dy * dy);
}

static inline Number distance_between(Point a, Point b) {
    if (a.x == b.x || a.y == b.y) {
        return number_abs((Number)a.x - b.x) + number_abs((Number)a.y - b.y);
    }
    return (Number)qs_square_root(distance_squared(a, b));
}

static inline bool is_within(Point a, Point b, Number reach) {
    return reach >= 0 &&
           (reach > UINT32_MAX || distance_squared(a, b) <= (uint64_t)reach * (uint64_t)reach);
}

static inline bool area_holds(const Area *area, Point at) {
    return at.x >= area->low.x && at.x < area->high.x && at.y >= area->low.y && at.y < area->high.y;
}

static inline Point area_centre(const Area *area) {
    return (Point){area->low.x + (area->high.x - area->low.x) / 2,
                   area->low.y + (area->high.y - area->low.y) / 2};
}
