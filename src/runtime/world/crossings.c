#include "runtime/world/crossings.h"

#include "runtime/values.h"
#include "runtime/world/filter.h"
#include "runtime/world/objects.h"
#include "runtime/world/players.h"

static const Move *move_of(const WorldScratch *scratch, uint32_t slot) {
    uint32_t index = slot < scratch->move_of.count ? scratch->move_of.items[slot] : NONE;
    return index < scratch->moves.count && scratch->moves.items[index].slot == slot
               ? &scratch->moves.items[index]
               : NULL;
}

static void note_move(qs_Play *play, Move move) {
    WorldScratch *scratch = &play->world_scratch;
    bool matters = play->image->info.heard & (1U << ON_ENTER | 1U << ON_LEAVE | 1U << ON_MEET);
    if (!matters || move_of(scratch, move.slot) ||
        !LIST_RESERVE(&play->allocator, scratch->move_of, current_world(play)->capacity)) {
        return;
    }
    while (scratch->move_of.count <= move.slot) {
        scratch->move_of.items[scratch->move_of.count++] = NONE;
    }
    scratch->move_of.items[move.slot] = scratch->moves.count;
    LIST_PUSH(&play->allocator, scratch->moves, move);
}

void qs_move_object(qs_Play *play, World *world, uint32_t slot, Point to) {
    Point from = world_position(world, slot);
    if (!same_point(from, to)) {
        note_move(play, (Move){slot, from, false});
        qs_place_object(play, world, slot, to);
    }
}

void qs_note_arrival(qs_Play *play, uint32_t slot) {
    note_move(play, (Move){.slot = slot, .is_new = true});
}

bool qs_is_in_area(const Image *image, const World *world, uint32_t name, Point at) {
    Range areas = qs_image_areas(image, world->level, name);
    for (uint32_t i = 0; i < areas.count; i++) {
        if (area_holds(&image->areas[areas.first + i], at)) {
            return true;
        }
    }
    return false;
}

// Announces each watched area that holds `inside` but not `outside`, which may be NULL.
static void announce_areas(qs_Play *play, const World *world, HappeningKind kind, uint32_t slot,
                           Point inside, const Point *outside) {
    const Image *image = play->image;
    const Level *level = world->level;
    TilePoint tile = tile_of(inside);
    uint32_t column = (uint32_t)number_clamp(tile.x, 0, level->width - 1) / level->zone_side;
    uint32_t row = (uint32_t)number_clamp(tile.y, 0, level->height - 1) / level->zone_side;
    Range zone = image->zones[level->first_zone + row * level->zones_across + column];
    uint32_t announced = NONE;
    for (uint32_t i = 0; i < zone.count; i++) {
        const Area *area = &image->areas[image->zone_areas[zone.first + i]];
        if (area->name != announced && area_holds(area, inside) &&
            !(outside &&
              (area_holds(area, *outside) || qs_is_in_area(image, world, area->name, *outside)))) {
            announce(play, kind, area->name, world->ids[slot], world->ids[slot]);
            announced = area->name;
        }
    }
}

bool qs_is_listened_for(qs_Play *play, HappeningKind kind, uint32_t slot, bool as_other) {
    const uint32_t scopes[] = {EVERYWHERE, current_level(play)};
    qs_ObjectId id = current_world(play)->ids[slot];
    Search search = {play, &play->program,
                     &(Cast){.self = as_other ? 0 : id, .other = as_other ? id : 0}};
    for (size_t scope = 0; scope < COUNT_OF(scopes); scope++) {
        Range conditions = qs_image_conditions(play->image, kind, scopes[scope], NONE);
        for (uint32_t i = 0; i < conditions.count; i++) {
            const Condition *condition = &play->image->conditions[conditions.first + i];
            if (qs_filter_may_match(&search, as_other ? condition->other : condition->self, slot)) {
                return true;
            }
        }
    }
    return false;
}

// One of the four tiles on which someone within half a tile may stand.
static TilePoint tile_around(Point at, int corner) {
    TilePoint low = tile_of((Point){at.x - HALF_TILE, at.y - HALF_TILE});
    return (TilePoint){low.x + corner % 2, low.y + corner / 2};
}

static bool is_alone(const World *world, uint32_t mover) {
    for (int corner = 0; corner < 4; corner++) {
        TilePoint tile = tile_around(world_position(world, mover), corner);
        for (uint32_t slot = NONE; (slot = world_next_on_tile(world, tile, slot)) != NONE;) {
            if (slot != mover) {
                return false;
            }
        }
    }
    return true;
}

// Those who are now within half a tile of the mover and weren't before, in order.
static void find_newly_met(qs_Play *play, const World *world, const Move *move) {
    WorldScratch *scratch = &play->world_scratch;
    Point at = world_position(world, move->slot);
    scratch->near.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        TilePoint tile = tile_around(at, corner);
        for (uint32_t slot = NONE; (slot = world_next_on_tile(world, tile, slot)) != NONE;) {
            const Move *own = move_of(scratch, slot);
            Point there = world_position(world, slot);
            bool were_near = !move->is_new && !(own && own->is_new) &&
                             is_within(move->from, own ? own->from : there, HALF_TILE);
            if (slot != move->slot && !were_near && is_within(at, there, HALF_TILE)) {
                LIST_PUSH(&play->allocator, scratch->near, slot);
            }
        }
    }
    LIST_SORT(scratch->near, qs_compare_indices);
}

static void announce_meetings(qs_Play *play, const World *world, const Move *move) {
    const WorldScratch *scratch = &play->world_scratch;
    // Asking first keeps a crowd that no trigger cares about from costing its size squared.
    bool as_other = qs_is_listened_for(play, ON_MEET, move->slot, true);
    bool as_self = qs_is_listened_for(play, ON_MEET, move->slot, false);
    if (!as_other && !as_self) {
        return;
    }
    find_newly_met(play, world, move);
    for (uint32_t i = 0; i < scratch->near.count && play->step.blocks_left >= 0; i++) {
        uint32_t met = scratch->near.items[i];
        Question pair = {QUESTION_UNSEEN_MEETING, .ids = {world->ids[met], world->ids[move->slot]}};
        if (handler_of(play) && play->spy->answer(play->spy, pair)) {
            continue;
        }
        if (as_other && qs_is_listened_for(play, ON_MEET, met, false)) {
            announce(play, ON_MEET, 0, world->ids[met], world->ids[move->slot]);
        }
        // One who moved too announces this pair in its own turn.
        if (as_self && !move_of(scratch, met) && qs_is_listened_for(play, ON_MEET, met, true)) {
            announce(play, ON_MEET, 0, world->ids[move->slot], world->ids[met]);
        }
    }
}

static void note_crossing(qs_Play *play, const World *world, Move move, uint32_t first_happening) {
    if (play->step.queue.count > first_happening && !move.is_new &&
        !is_player_id(world->ids[move.slot])) {
        LIST_PUSH(&play->allocator, play->world_scratch.crossings,
                  (Crossing){move, first_happening});
    }
}

void qs_take_back_unheard_steps(qs_Play *play) {
    World *world = current_world(play);
    WorldScratch *scratch = &play->world_scratch;
    while (scratch->crossings.count > 0) {
        Crossing crossing = scratch->crossings.items[--scratch->crossings.count];
        if (crossing.first_happening >= play->step.queue_head &&
            world_in_set(world, crossing.move.slot, SET_ALL) &&
            world->actors[crossing.move.slot].order != ORDER_NONE) {
            qs_place_object(play, world, crossing.move.slot, crossing.move.from);
        }
    }
}

void qs_announce_moves(qs_Play *play) {
    const World *world = current_world(play);
    const Move *moves = play->world_scratch.moves.items;
    uint32_t count = play->world_scratch.moves.count;
    bool has_areas = world->level->first_zone != NONE;
    for (uint32_t i = 0; i < count && has_areas && is_heard(play, ON_LEAVE); i++) {
        Point at = world_position(world, moves[i].slot);
        uint32_t first = play->step.queue.count;
        if (!moves[i].is_new) {
            announce_areas(play, world, ON_LEAVE, moves[i].slot, moves[i].from, &at);
            note_crossing(play, world, moves[i], first);
        }
    }
    for (uint32_t i = 0; i < count && has_areas && is_heard(play, ON_ENTER); i++) {
        uint32_t first = play->step.queue.count;
        announce_areas(play, world, ON_ENTER, moves[i].slot, world_position(world, moves[i].slot),
                       moves[i].is_new ? NULL : &moves[i].from);
        note_crossing(play, world, moves[i], first);
    }
    for (uint32_t i = 0; i < count && is_heard(play, ON_MEET); i++) {
        tell_spy(play, (SpyNotice){NOTICE_MEETINGS, .index = moves[i].slot});
        if (!is_alone(world, moves[i].slot)) {
            uint32_t first = play->step.queue.count;
            announce_meetings(play, world, &moves[i]);
            note_crossing(play, world, moves[i], first);
        }
    }
    play->world_scratch.moves.count = 0;
}
