// Frees those whom a redrawn map has left inside a wall or off its edge.
//
// A game may put things there on purpose, such as a torch or an actor who waits in the wings. So a
// save lists who was in a wall already, and only the others are moved.
#include "runtime/snapshot/edits.h"

#include "runtime/output.h"
#include "runtime/world/objects.h"
#include "runtime/world/players.h"

static bool is_walled_in(const Image *image, const World *world, uint32_t slot) {
    return world_in_set(world, slot, SET_ALL) &&
           qs_is_wall(image, world, tile_of(world_position(world, slot)));
}

void qs_save_walled_in(const Saver *saver, const World *world) {
    if (!saver->has_hints) {
        return;
    }
    qs_put_array(saver, "in_walls");
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (is_walled_in(saver->image, world, slot)) {
            qs_put_whole(saver, NULL, world->ids[slot]);
        }
    }
    qs_put_end(saver);
}

static Point starting_place(const Image *image, const World *world, uint32_t slot) {
    uint32_t origin = world->origins[slot];
    bool was_placed_here = origin != NONE && !is_player_id(world->ids[slot]) &&
                           &image->levels[image->placements[origin].level] == world->level;
    return was_placed_here ? image->placements[origin].at : world->level->start;
}

// For a save without the list: whether the game names this tile, and so may have put someone on it.
static bool is_named_tile(const Image *image, const Level *level, TilePoint tile) {
    bool is_named = false;
    for (uint32_t i = 0; i < image->count.spots && !is_named; i++) {
        const Spot *spot = &image->spots[i];
        is_named = spot->kind == SPOT_TILE && same_tile(tile_of((Point){spot->x, spot->y}), tile);
    }
    for (uint32_t i = 0; i < level->areas.count && !is_named; i++) {
        is_named = same_tile(tile_of(area_centre(&image->areas[level->areas.first + i])), tile);
    }
    for (uint32_t i = 0; i < level->placements.count && !is_named; i++) {
        is_named = same_tile(tile_of(image->placements[level->placements.first + i].at), tile);
    }
    return is_named;
}

void qs_free_walled_in(Loader *loader, Node saved_level, World *world) {
    const Image *image = loader->image;
    Node list = qs_member(loader, saved_level, "in_walls");
    IndexMap on_purpose = {0};
    EACH_MEMBER (loader, id, list) {
        qs_index_map_put(&on_purpose, &loader->arena.allocator, qs_loaded_id(loader, id), 0);
    }
    EACH_MEMBER (loader, record, qs_member(loader, saved_level, "objects")) {
        qs_ObjectId id = qs_loaded_id(loader, qs_member(loader, record, "id"));
        uint32_t slot = world_find(world, id);
        if (slot == NONE || !is_walled_in(image, world, slot) ||
            index_map_get(&on_purpose, id) != NONE || whole_at(loader, record, "in_wall")) {
            continue;
        }
        TilePoint tile = tile_of(world_position(world, slot));
        Point start = starting_place(image, world, slot);
        bool may_be_meant =
            !list && !is_player_id(id) &&
            (loader->play->host_obeys_orders || is_named_tile(image, world->level, tile));
        if (may_be_meant || same_tile(tile, tile_of(start))) {
            continue;
        }
        qs_place_object(loader->play, world, slot, start);
        world->actors[slot].route = (Route){0};
        const char *title = qs_object_title(image, world, slot);
        qs_complain(loader->play, CODE_SAVE_MENDED, 0,
                    "'%s' was saved at %d,%d in '%s', which is now %s, so it is moved to %d,%d",
                    title[0] ? title : "an object", tile.x, tile.y,
                    image_name(image, NAME_LOCATION, world->level->location),
                    world_cell(world, tile) == NONE ? "off the map" : "a wall", tile_of(start).x,
                    tile_of(start).y);
    }
}
