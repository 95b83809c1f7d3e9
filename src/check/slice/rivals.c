// An object whose use does nothing still matters where the button may pick it instead of one that
// does. For that the two must be within two tiles of each other. A walker keeps within the box
// round its goals if nothing in the box can block it, since its paths are shortest.
#include "check/slice/slice.h"

enum { RIVALRY_TILES = 2 };

typedef struct Box {
    TilePoint low, high;
    bool is_empty, is_endless;
} Box;

static void stretch(Box *box, Point point) {
    TilePoint tile = tile_of(point);
    box->low = box->is_empty ? tile : (TilePoint){MIN(box->low.x, tile.x), MIN(box->low.y, tile.y)};
    box->high =
        box->is_empty ? tile : (TilePoint){MAX(box->high.x, tile.x), MAX(box->high.y, tile.y)};
    box->is_empty = false;
}

static bool box_holds(Box box, Point point, int32_t margin) {
    TilePoint tile = tile_of(point);
    return box.is_endless ||
           (!box.is_empty && tile.x >= box.low.x - margin && tile.x <= box.high.x + margin &&
            tile.y >= box.low.y - margin && tile.y <= box.high.y + margin);
}

static void stretch_to_spot(const Image *image, Box *box, const Level *level, const Spot *spot) {
    Range areas = spot->kind == SPOT_AREA ? qs_image_areas(image, level, spot->index) : (Range){0};
    box->is_endless |= spot->kind == SPOT_OBJECT || spot->kind == SPOT_LEVEL;
    if (spot->kind == SPOT_TILE) {
        stretch(box, (Point){spot->x, spot->y});
    }
    for (uint32_t i = areas.first; i < areas.first + areas.count; i++) {
        stretch(box, image->areas[i].low);
        stretch(box, (Point){image->areas[i].high.x - 1, image->areas[i].high.y - 1});
    }
}

static bool may_be_blocked(const GameSlice *slice, Box box, const Level *level) {
    const Image *image = slice->image;
    for (int32_t y = box.low.y; y <= box.high.y; y++) {
        for (int32_t x = box.low.x; x <= box.high.x; x++) {
            if ((uint32_t)x >= level->width || (uint32_t)y >= level->height ||
                bit_test(image->solid_words + level->first_solid_word,
                         (size_t)y * level->width + x)) {
                return true;
            }
        }
    }
    for (uint32_t kind = 0; kind < slice->kinds.all.count; kind++) {
        const Kind *own = &slice->kinds.all.items[kind];
        if (!slice->parts[kind].may_block ||
            (own->level != NONE && &image->levels[own->level] != level)) {
            continue;
        }
        for (uint32_t i = 0; i < own->placements.count; i++) {
            if (box_holds(box, image->placements[own->placements.items[i]].at, 0)) {
                return true;
            }
        }
        if (slice->parts[kind].written.flags & ASPECT_POSITION) {
            return true;
        }
    }
    return false;
}

static Box range_of(GameSlice *slice, uint32_t kind) {
    const Image *image = slice->image;
    const Kind *own = &slice->kinds.all.items[kind];
    const Part *part = &slice->parts[kind];
    bool moves = part->written.flags & ASPECT_POSITION;
    Box box = {.is_empty = true,
               .is_endless = own->level == NONE || own->is_customer ||
                             part->written.flags & ASPECT_CHASE || (moves && part->may_block)};
    for (uint32_t i = 0; i < own->placements.count; i++) {
        stretch(&box, image->placements[own->placements.items[i]].at);
    }
    for (uint32_t at = 0; moves && !box.is_endless && at < image->count.instructions; at++) {
        const Instruction *instruction = &image->instructions[at];
        for (int which = 0; which < MOST_OPERANDS; which++) {
            if (operand_kind(instruction, which) == OPERAND_SPOT &&
                lists(SUBJECTS(slice, at), kind)) {
                stretch_to_spot(image, &box, &image->levels[own->level],
                                &image->spots[operand_of(instruction, which)]);
            }
        }
    }
    box.is_endless |= !box.is_endless && part->written.flags & ASPECT_ORDER &&
                      may_be_blocked(slice, box, &image->levels[own->level]);
    return box;
}

static bool may_come_near(const GameSlice *slice, uint32_t kind, Box range, uint32_t other) {
    const Kind *own = &slice->kinds.all.items[kind];
    const Kind *used = &slice->kinds.all.items[other];
    if (own->level != used->level && own->level != NONE && used->level != NONE) {
        return false;
    }
    for (uint32_t i = 0; i < used->placements.count; i++) {
        if (box_holds(range, slice->image->placements[used->placements.items[i]].at,
                      RIVALRY_TILES)) {
            return true;
        }
    }
    return slice->parts[other].written.flags & ASPECT_POSITION;
}

static void need_if_rival(GameSlice *slice, const Condition *condition, uint32_t kind,
                          const IndexList *used) {
    Part *part = &slice->parts[kind];
    Box range = range_of(slice, kind);
    for (uint32_t i = 0; i < used->count; i++) {
        if (used->items[i] != kind && may_come_near(slice, kind, range, used->items[i])) {
            qs_need_aspects(slice, kind, ASPECT_POSITION);
            qs_need_filter(slice, condition->self, condition->trigger, kind);
            // The player can stand right on whatever isn't solid, and be nearer than any rival.
            part->is_pinned |= slice->parts[used->items[i]].may_block;
        }
    }
}

void qs_need_rivals(GameSlice *slice) {
    const Image *image = slice->image;
    const Condition *end = image->conditions + image->count.conditions;
    IndexList used = {0};
    for (const Condition *condition = image->conditions; condition < end; condition++) {
        const IndexList *kinds = qs_candidates(&slice->kinds, condition->self, condition->trigger);
        bool is_use = condition->kind == ON_USE && is_watched(slice, condition->trigger);
        for (uint32_t i = 0; is_use && i < kinds->count; i++) {
            slice->parts[kinds->items[i]].is_used = true;
        }
    }
    for (uint32_t kind = KIND_PLAYER + 1; kind < slice->kinds.all.count; kind++) {
        if (slice->parts[kind].is_used) {
            ARENA_PUSH(slice->arena, used, kind);
        }
    }
    for (const Condition *condition = image->conditions; condition < end; condition++) {
        const IndexList *kinds = qs_candidates(&slice->kinds, condition->self, condition->trigger);
        for (uint32_t i = 0; condition->kind == ON_USE && i < kinds->count; i++) {
            if (kinds->items[i] != KIND_PLAYER) {
                need_if_rival(slice, condition, kinds->items[i], &used);
            }
        }
    }
    LIST_RELEASE(&slice->arena->allocator, used);
}
