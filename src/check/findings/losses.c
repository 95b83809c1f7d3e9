// What a trap has put out of the player's reach for good.
#include "check/findings/trap.h"

#include "check/findings/changes.h"
#include "runtime/world/crossings.h"
#include "runtime/world/objects.h"

// The runtime is asked which of these tiles an object can be used from.
enum { TILES_ROUND_AN_OBJECT = 2 };

typedef struct Surveyor {
    Model *model;
    const World *world; // as the trap leaves it
    uint32_t level;
    uint64_t *is_lost; // by cell
} Surveyor;

static bool is_lost(const Surveyor *surveyor, TilePoint tile) {
    uint32_t cell = world_cell(surveyor->world, tile);
    return cell != NONE && bit_test(surveyor->is_lost, cell);
}

static bool is_never_open(const Surveyor *surveyor, TilePoint tile) {
    uint32_t cell = world_cell(surveyor->world, tile);
    return cell == NONE ||
           bit_test(qs_ground(surveyor->model, surveyor->level)->terrain.is_wall, cell);
}

// Whether the player could use or meet it, and is now shut out of every tile to do so from.
static bool is_object_cut_off(const Surveyor *surveyor, uint32_t slot) {
    const World *world = surveyor->world;
    const GameSlice *slice = &surveyor->model->slice;
    uint32_t kind = world_in_set(world, slot, SET_ALL)
                        ? qs_kind_of(&slice->kinds, world, surveyor->level, slot)
                        : NONE;
    if (kind == NONE || kind == KIND_PLAYER ||
        !(slice->parts[kind].is_used || slice->parts[kind].is_met)) {
        return false;
    }
    TilePoint at = tile_of(world_position(world, slot));
    bool has_lost_tile = false;
    for (int32_t y = at.y - TILES_ROUND_AN_OBJECT; y <= at.y + TILES_ROUND_AN_OBJECT; y++) {
        for (int32_t x = at.x - TILES_ROUND_AN_OBJECT; x <= at.x + TILES_ROUND_AN_OBJECT; x++) {
            TilePoint tile = {x, y};
            if (is_never_open(surveyor, tile) ||
                !qs_can_reach(world, world_find(world, FIRST_PLAYER_ID), ACT_USE, centre_of(tile),
                              slot)) {
                continue;
            }
            if (!is_lost(surveyor, tile)) {
                return false;
            }
            has_lost_tile = true;
        }
    }
    return has_lost_tile;
}

static bool is_between(TilePoint tile, TilePoint low, TilePoint high) {
    return tile.x >= low.x && tile.x <= high.x && tile.y >= low.y && tile.y <= high.y;
}

// Nobody ever stands in an area that ends the game, so it is the tiles round it that tell.
static bool is_rectangle_cut_off(const Surveyor *surveyor, const Area *area) {
    const World *world = surveyor->world;
    uint32_t player = world_find(world, FIRST_PLAYER_ID);
    TilePoint low = tile_of(area->low);
    TilePoint high = tile_of((Point){area->high.x - 1, area->high.y - 1});
    bool has_lost_tile = false;
    for (int32_t y = low.y - 1; y <= high.y + 1; y++) {
        for (int32_t x = low.x - 1; x <= high.x + 1; x++) {
            TilePoint tile = {x, y};
            if (is_between(tile, low, high) || is_never_open(surveyor, tile)) {
                continue;
            }
            if (!is_lost(surveyor, tile)) {
                return false;
            }
            has_lost_tile = true;
        }
    }
    return has_lost_tile && !is_between(tile_of(world_position(world, player)), low, high);
}

static bool is_area_cut_off(const Surveyor *surveyor, uint32_t name) {
    const Image *image = surveyor->model->image;
    Range areas = image->levels[surveyor->level].areas;
    bool is_here = false;
    for (uint32_t i = areas.first; i < areas.first + areas.count; i++) {
        if (image->areas[i].name == name && !is_rectangle_cut_off(surveyor, &image->areas[i])) {
            return false;
        }
        is_here |= image->areas[i].name == name;
    }
    return is_here;
}

static void write_what_is_cut_off(Trap *trap) {
    Model *model = trap->model;
    Arena *arena = &model->checker->arena;
    const TrapScene *scene = trap->scene;
    const Level *level = &model->image->levels[scene->level];
    Surveyor surveyor = {model, world_of_level(trap->rerun->play, scene->level), scene->level,
                         new_bits(arena, (size_t)level->width * level->height)};
    TextList names = {0};
    IndexList areas = {0};
    for (uint32_t i = 0; i < scene->out_of_reach.count; i++) {
        bit_set(surveyor.is_lost, cell_in(level, scene->out_of_reach.items[i]));
    }
    for (uint32_t slot = 0; slot < world_slot_count(surveyor.world); slot++) {
        if (is_object_cut_off(&surveyor, slot)) {
            const char *name =
                qs_format(arena, "%s%s", qs_object_phrase(model, surveyor.world, slot),
                          world_in_set(surveyor.world, slot, SET_DEAD) ? " (dead)" : "");
            ARENA_PUSH(arena, names, name);
        }
    }
    for (uint32_t i = 0; i < model->slice.borders.count; i++) {
        uint32_t area = model->slice.borders.items[i].area;
        if (area != NONE && !lists(&areas, area) && is_area_cut_off(&surveyor, area)) {
            const char *name = qs_format(arena, "@%s", image_name(model->image, NAME_AREA, area));
            ARENA_PUSH(arena, areas, area);
            ARENA_PUSH(arena, names, name);
        }
    }
    if (names.count > 0) {
        qs_append_format(&trap->note, " That cuts the player off from %s.",
                         qs_list_of(model, &names, " and "));
    }
}

static bool is_name_lost(const Image *image, const Witness *witness, NameKind kind, uint32_t i) {
    if (kind == NAME_LOCATION) {
        return bit_test(witness->before.locations, i) && !bit_test(witness->after.locations, i);
    }
    uint32_t fact = kind == NAME_ITEM ? image->items[i].fact : image->checkpoints[i].fact;
    return bit_test(witness->before.facts, fact) && !bit_test(witness->after.facts, fact);
}

static void write_lost_names(Trap *trap) {
    static const struct {
        NameKind kind;
        const char *one, *several;
    } kinds[] = {{NAME_ITEM, "the item", "the items"},
                 {NAME_LOCATION, "the location", "the locations"},
                 {NAME_CHECKPOINT, "the checkpoint", "the checkpoints"}};
    const Model *model = trap->model;
    Phrases phrases = {0};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        uint32_t first = phrases.count;
        for (uint32_t i = 0; i < image_name_count(model->image, kinds[k].kind); i++) {
            if (is_name_lost(model->image, trap->witness, kinds[k].kind, i)) {
                const char *name = qs_quoted(model, image_name(model->image, kinds[k].kind, i));
                CHECK_PUSH(model->checker, phrases, (Phrase){kinds[k].several, name, ""});
            }
        }
        if (phrases.count == first + 1) {
            phrases.items[first].verb = kinds[k].one;
        }
    }
    if (phrases.count > 0) {
        qs_append_format(&trap->note, " Out of reach for good: %s.", qs_clause_of(model, &phrases));
    }
}

void qs_write_losses(Trap *trap) {
    if (trap->scene && trap->scene->out_of_reach.count > 0 &&
        trap->scene->level == current_level(trap->rerun->play) &&
        world_find(current_world(trap->rerun->play), FIRST_PLAYER_ID) != NONE) {
        write_what_is_cut_off(trap);
    }
    if (trap->witness->before.facts && trap->witness->after.facts) {
        write_lost_names(trap);
    }
}
