// Whether an event can be walked to. A rehearsal skips the walk, so the runtime's paths are asked.
//
// A walk into or out of an area must cross the rim of one of its rectangles, so only the tiles on
// those are tried.
#include "runtime/why/inquiry.h"

#include "runtime/world/crossings.h"
#include "runtime/world/players.h"
#include "runtime/world/stance.h"
#include "runtime/world/walking.h"

enum { TILES_AROUND = 9 };

static bool can_walk(qs_Play *play, uint32_t slot, Point to) {
    const World *world = current_world(play);
    return world_cell(world, tile_of(to)) != NONE &&
           qs_plan_walk(play, world, slot, to, false, true, &(Route){0});
}

static TilePoint tile_around(Point at, int index) {
    return (TilePoint){tile_of(at).x + index % 3 - 1, tile_of(at).y + index / 3 - 1};
}

Access qs_access_by_hand(qs_Play *play, uint32_t target) {
    const World *world = current_world(play);
    for (uint32_t player = 0; player < MAX_PLAYERS; player++) {
        uint32_t slot = world_find(world, FIRST_PLAYER_ID + player);
        for (int i = 0; slot != NONE && i < TILES_AROUND; i++) {
            Point from = centre_of(tile_around(world_position(world, target), i));
            if (qs_can_reach(world, slot, ACT_USE, from, target) && can_walk(play, slot, from)) {
                return ACCESS_OPEN;
            }
        }
    }
    return ACCESS_OUT_OF_REACH;
}

static bool has_room_to_meet(const World *world, TilePoint tile, Point at) {
    for (int i = 0; i < STANCE_OFFSET_COUNT * STANCE_OFFSET_COUNT; i++) {
        Point stand = {tile.x * TILE + qs_stance_offsets[i % STANCE_OFFSET_COUNT],
                       tile.y * TILE + qs_stance_offsets[i / STANCE_OFFSET_COUNT]};
        if (is_within(stand, at, HALF_TILE) && qs_body_fits(world, stand)) {
            return true;
        }
    }
    return false;
}

Access qs_access_to_meet(qs_Play *play, uint32_t walker, uint32_t target) {
    const World *world = current_world(play);
    Point at = world_position(world, target);
    for (int i = 0; i < TILES_AROUND; i++) {
        TilePoint tile = tile_around(at, i);
        if (has_room_to_meet(world, tile, at) && can_walk(play, walker, centre_of(tile))) {
            return ACCESS_OPEN;
        }
    }
    return world_is_blocked(world, tile_of(at)) ? ACCESS_SOLID : ACCESS_NO_WAY;
}

// Along one axis: the rim's own place if this tile has it, or else the tile's middle.
static int32_t on_rim(int32_t middle, bool is_low, int32_t low, bool is_high, int32_t high) {
    if (is_low) {
        return low;
    }
    return is_high ? high : middle;
}

Access qs_access_across(qs_Play *play, uint32_t walker, uint32_t name, bool enters) {
    const World *world = current_world(play);
    Range areas = qs_image_areas(play->image, world->level, name);
    int32_t outset = enters ? 0 : 1;
    for (uint32_t i = 0; i < areas.count; i++) {
        const Area *area = &play->image->areas[areas.first + i];
        Point low = {area->low.x - outset, area->low.y - outset};
        Point high = {area->high.x - 1 + outset, area->high.y - 1 + outset};
        TilePoint first = tile_of(low);
        TilePoint last = tile_of(high);
        for (int32_t y = MAX(first.y, 0); y <= MIN(last.y, (int32_t)world->level->height); y++) {
            for (int32_t x = MAX(first.x, 0); x <= MIN(last.x, (int32_t)world->level->width); x++) {
                Point middle = centre_of((TilePoint){x, y});
                Point at = {on_rim(middle.x, x == first.x, low.x, x == last.x, high.x),
                            on_rim(middle.y, y == first.y, low.y, y == last.y, high.y)};
                bool is_on_rim = x == first.x || x == last.x || y == first.y || y == last.y;
                if (is_on_rim && qs_is_in_area(play->image, world, name, at) == enters &&
                    can_walk(play, walker, at)) {
                    return ACCESS_OPEN;
                }
            }
        }
    }
    return ACCESS_NO_WAY;
}
