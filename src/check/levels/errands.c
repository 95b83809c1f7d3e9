// Lists what the player can set out to do from their zone: step into a zone beside it, use or
// attack what they can get at without leaving it, press a button, play a script, or wait.
#include "check/levels/levels.h"

#include "compiler/code/scanner.h"
#include "runtime/values.h"
#include "runtime/world/actors.h"
#include "runtime/world/objects.h"
#include "runtime/world/paths.h"
#include "runtime/world/players.h"

typedef enum Purpose {
    TO_WALK,
    TO_LEAD,
    TO_AREA,
    TO_USE,
    TO_ATTACK,
    TO_PRESS,
    TO_PLAY,
    TO_WAIT
} Purpose;

enum { SECONDS_TO_CATCH_UP = 10 };

typedef struct Planner {
    LevelSpace *levels;
    Arena *arena;
    qs_Play *play;
    const World *world;
    ErrandList *errands;
    uint32_t player; // a slot
    Zones zones;
    uint32_t zone;
    uint32_t *came_from; // by cell, for the zone and its rim; otherwise NONE
    IndexList cells;     // of the zone, nearest first
} Planner;

static const char *quoted(Arena *arena, const char *name) {
    Buffer text = {.allocator = &arena->allocator};
    for (const char *at = name; *at; at++) {
        qs_append_text(&text, *at == '"' || *at == '\\' ? "\\" : "");
        qs_append(&text, (Slice){at, 1});
    }
    return qs_is_plain_word(slice_of(name)) ? name
                                            : qs_format(arena, "\"%s\"", qs_buffer_text(&text));
}

// Whether the word would pick any other object here, as a name, a class or a group.
static bool is_shared(const Image *image, const World *world, uint32_t slot, const char *word) {
    uint32_t name = qs_image_find(image, NAME_OBJECT, slice_of(word));
    uint32_t class_index = qs_image_find(image, NAME_CLASS, slice_of(word));
    for (uint32_t other = 0; other < world->slot_count; other++) {
        if (other != slot && world_in_set(world, other, SET_ALL) &&
            ((name != NONE && world->names[other] == name) ||
             (class_index != NONE &&
              world_in_set(world, other, image->classes[class_index].set)))) {
            return true;
        }
    }
    return qs_image_find(image, NAME_GROUP, slice_of(word)) != NONE;
}

const char *qs_filter_for(Arena *arena, const Image *image, const World *world, uint32_t slot) {
    const char *title = qs_object_title(image, world, slot);
    if (title[0] && !is_shared(image, world, slot, title)) {
        return quoted(arena, title);
    }
    NumberText x = qs_number_text(world->xs[slot]);
    NumberText y = qs_number_text(world->ys[slot]);
    return qs_format(arena, "%s,x=%s,y=%s", title[0] ? quoted(arena, title) : "!Player", x.text,
                     y.text);
}

static void add_errand(Planner *planner, ErrandKind kind, const char *lines, Purpose purpose,
                       uint32_t subject) {
    uint64_t hash = hash_add(hash_add(current_level(planner->play), purpose), subject);
    ARENA_PUSH(planner->arena, *planner->errands, (Errand){kind, lines, (uint32_t)hash, NONE});
}

// Whether the game's own pathfinding keeps to the zone, but for its last step onto `to`.
static bool is_direct(const Planner *planner, TilePoint from, TilePoint to, bool stops_beside) {
    while (steps_between(from, to) > stops_beside) {
        Route route;
        if (!qs_plan_route(planner->play, planner->world,
                           &(PathRequest){from, to, stops_beside, false}, &route)) {
            return false;
        }
        for (int i = 0; i < route.length; i++) {
            from = tile_toward(from, (Direction)(route.steps >> 2 * i & 3));
            if (planner->zones.zone[world_cell(planner->world, from)] != planner->zone &&
                !same_tile(from, to)) {
                return false;
            }
        }
    }
    return true;
}

static const char *walk_to(const Planner *planner, TilePoint tile) {
    const Image *image = planner->play->image;
    const Area *areas = image->areas + planner->world->level->areas.first;
    for (uint32_t i = 0; i < planner->world->level->areas.count; i++) {
        Point point;
        if (area_holds(&areas[i], centre_of(tile)) &&
            qs_area_point(image, planner->world, areas[i].name, &point) &&
            same_point(point, centre_of(tile))) {
            return qs_format(planner->arena, "walk @%s\n",
                             quoted(planner->arena, image_name(image, NAME_AREA, areas[i].name)));
        }
    }
    return qs_format(planner->arena, "walk %d,%d\n", tile.x, tile.y);
}

// The walks after which the way to `cell` is direct.
static const char *detour_to(const Planner *planner, uint32_t cell) {
    const World *world = planner->world;
    IndexList path = {0}; // from the end
    for (; cell != planner->came_from[cell]; cell = planner->came_from[cell]) {
        ARENA_PUSH(planner->arena, path, cell);
    }
    Buffer lines = {.allocator = &planner->arena->allocator};
    for (uint32_t left = path.count; left > 0;) {
        uint32_t leg = left;
        while (leg > 1 && !is_direct(planner, tile_at(world, cell),
                                     tile_at(world, path.items[left - leg]), false)) {
            leg = leg * 2 / 3;
        }
        left -= leg;
        cell = path.items[left];
        qs_append_text(&lines, left > 0 ? walk_to(planner, tile_at(world, cell)) : "");
    }
    return qs_buffer_text(&lines);
}

static void step_into(Planner *planner, uint32_t cell) {
    const World *world = planner->world;
    TilePoint tile = tile_at(world, cell);
    const char *last = walk_to(planner, tile);
    for (uint32_t slot = NONE; (slot = world_next_on_tile(world, tile, slot)) != NONE;) {
        if (parts_in(&planner->levels->survey, world, slot) & PART_MET) {
            last = qs_format(planner->arena, "walk %s\n",
                             qs_filter_for(planner->arena, planner->play->image, world, slot));
        }
    }
    add_errand(planner, ERRAND_COMMANDS,
               qs_format(planner->arena, "%s%s", detour_to(planner, cell), last), TO_WALK,
               planner->zones.zone[cell]);
}

static void explore_zone(Planner *planner) {
    const World *world = planner->world;
    size_t cells = (size_t)world->level->width * world->level->height;
    uint64_t *is_entered = new_bits(planner->arena, cells); // by zone
    uint32_t start = world_cell(world, tile_of(world_position(world, planner->player)));
    planner->came_from =
        memset(ARENA_ARRAY(planner->arena, uint32_t, cells), 0xFF, cells * sizeof(uint32_t));
    planner->came_from[start] = start;
    planner->zone = planner->zones.zone[start];
    ARENA_PUSH(planner->arena, planner->cells, start);
    for (uint32_t i = 0; i < planner->cells.count; i++) {
        uint32_t cell = planner->cells.items[i];
        for (int direction = UP; direction <= RIGHT; direction++) {
            uint32_t next =
                world_cell(world, tile_toward(tile_at(world, cell), (Direction)direction));
            uint32_t zone = next == NONE ? NONE : planner->zones.zone[next];
            if (zone == NONE || planner->came_from[next] != NONE) {
                continue;
            }
            planner->came_from[next] = cell;
            if (zone == planner->zone) {
                ARENA_PUSH(planner->arena, planner->cells, next);
            } else if (!bit_test(is_entered, zone)) {
                bit_set(is_entered, zone);
                step_into(planner, next);
            }
        }
    }
}

// The zone's nearest tile from which that can be done to the object, or NONE.
static uint32_t stand_for(const Planner *planner, uint32_t slot, Purpose purpose) {
    const World *world = planner->world;
    Point there = world_position(world, slot);
    Number range = world_number(world, planner->player, FIELD_RANGE);
    for (uint32_t i = 0; i < planner->cells.count; i++) {
        TilePoint tile = tile_at(world, planner->cells.items[i]);
        if (steps_between(tile, tile_of(there)) <= 1 ||
            (purpose == TO_ATTACK && is_within(centre_of(tile), there, range) &&
             qs_is_line_clear(world, centre_of(tile), there))) {
            return planner->cells.items[i];
        }
    }
    return NONE;
}

static void act_on(Planner *planner, uint32_t slot, Purpose purpose) {
    const World *world = planner->world;
    uint32_t stand = stand_for(planner, slot, purpose);
    if (stand == NONE) {
        return;
    }
    TilePoint here = tile_at(world, planner->cells.items[0]);
    const char *way = "";
    if (stand != planner->cells.items[0] &&
        !is_direct(planner, here, tile_of(world_position(world, slot)), true)) {
        way = qs_format(planner->arena, "%s%s", detour_to(planner, stand),
                        walk_to(planner, tile_at(world, stand)));
    }
    add_errand(planner, ERRAND_COMMANDS,
               qs_format(planner->arena, "%s%s %s\n", way, purpose == TO_USE ? "touch" : "attack",
                         qs_filter_for(planner->arena, planner->play->image, world, slot)),
               purpose, (uint32_t)hash_add(world->prototypes[slot], world->names[slot]));
}

// Gives whether anything can be pushed.
static bool act_on_objects(Planner *planner) {
    const World *world = planner->world;
    bool has_pushables = false;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (!world_in_set(world, slot, SET_ALL) || is_player_id(world->ids[slot])) {
            continue;
        }
        uint32_t parts = parts_in(&planner->levels->survey, world, slot);
        if (parts & PART_USED) {
            act_on(planner, slot, TO_USE);
        }
        if (parts & PART_MORTAL && has_health(world, slot)) {
            act_on(planner, slot, TO_ATTACK);
        }
        has_pushables |= world_number(world, slot, FIELD_PUSHABLE) != 0;
    }
    return has_pushables;
}

// Zones miss an area that covers no tile's centre, and one that only shoving leads to.
static void walk_to_areas(Planner *planner, bool has_pushables) {
    const Image *image = planner->play->image;
    const World *world = planner->world;
    const Area *areas = image->areas + world->level->areas.first;
    for (const Area *area = areas; area < areas + world->level->areas.count; area++) {
        Point point;
        if (!bit_test(planner->levels->survey.areas, area->name) ||
            (area > areas && area[-1].name == area->name) ||
            !qs_area_point(image, world, area->name, &point) ||
            world_is_blocked(world, tile_of(point))) {
            continue;
        }
        uint32_t cell = world_cell(world, tile_of(point));
        bool is_apart =
            planner->zones.region[cell] != planner->zones.region[planner->cells.items[0]];
        if (is_apart ? has_pushables : !area_holds(area, centre_of(tile_of(point)))) {
            add_errand(planner, ERRAND_COMMANDS,
                       qs_format(planner->arena, "walk @%s\n",
                                 quoted(planner->arena, image_name(image, NAME_AREA, area->name))),
                       TO_AREA, area->name);
        }
    }
    // Standing in such an area, the player can leave it without leaving the zone.
    Point at = world_position(world, planner->player);
    for (const Area *area = areas; area < areas + world->level->areas.count; area++) {
        if (bit_test(planner->levels->survey.areas, area->name) &&
            area_holds(area, at) != area_holds(area, centre_of(tile_of(at)))) {
            add_errand(planner, ERRAND_COMMANDS, walk_to(planner, tile_of(at)), TO_WALK, NONE);
        }
    }
}

static bool is_followed(const Planner *planner) {
    const World *world = planner->world;
    for (uint32_t i = 0; i < world->active.count; i++) {
        uint32_t slot = world->active.items[i];
        if (world->actors[slot].order == ORDER_FOLLOW && is_player_id(world->actors[slot].target) &&
            parts_in(&planner->levels->survey, world, slot) & PART_PLACED) {
            return true;
        }
    }
    return false;
}

// A follower keeps behind, so it comes into a zone only if the player goes deep into it.
static void lead_followers(Planner *planner) {
    uint32_t far_end = planner->cells.items[planner->cells.count - 1];
    add_errand(planner, ERRAND_COMMANDS,
               qs_format(planner->arena, "%s%swait %d\n", detour_to(planner, far_end),
                         walk_to(planner, tile_at(planner->world, far_end)), SECONDS_TO_CATCH_UP),
               TO_LEAD, planner->zone);
}

static void press_buttons(Planner *planner) {
    const Image *image = planner->play->image;
    for (Button button = 0; is_heard(planner->play, ON_PRESS) && button < BUTTON_COUNT; button++) {
        if (qs_image_conditions(image, ON_PRESS, EVERYWHERE, button).count > 0 ||
            qs_image_conditions(image, ON_PRESS, current_level(planner->play), button).count > 0) {
            add_errand(planner, ERRAND_COMMANDS,
                       qs_format(planner->arena, "input 1 %s\n", qs_button_name(button)), TO_PRESS,
                       button);
        }
    }
}

void qs_list_errands(LevelSpace *levels, qs_Play *play, ErrandList *errands) {
    const World *world = current_world(play);
    Planner planner = {levels, &levels->scratch, play,
                       world,  errands,          .player = qs_controlled_slot(world, 0)};
    if (!qs_list_chores(levels, play, errands)) {
        return;
    }
    if (planner.player != NONE &&
        world_cell(world, tile_of(world_position(world, planner.player))) != NONE) {
        planner.zones = qs_zones_of(&levels->survey, &levels->zones, world);
        explore_zone(&planner);
        walk_to_areas(&planner, act_on_objects(&planner));
        if (is_followed(&planner)) {
            lead_followers(&planner);
        }
    }
    press_buttons(&planner);
    for (uint32_t i = 0; i < play->image->count.move_scripts; i++) {
        add_errand(&planner, ERRAND_SCRIPT,
                   image_string(play->image, play->image->move_scripts[i].text), TO_PLAY, i);
    }
    add_errand(&planner, ERRAND_WAIT, "", TO_WAIT, 0);
    add_errand(&planner, ERRAND_OUTWAIT, "", TO_WAIT, 0);
}
