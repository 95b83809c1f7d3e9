#include "check/levels/levels.h"

#include "runtime/world/players.h"

enum { MOST_CELLS_KEPT = 4000000 };

// A layout is the level, its blocked tiles, and then three words for each of these.
typedef struct Ring {
    Point centre;
    int32_t reach; // 0 for just its tile
} Ring;

static void add_ring(Checker *checker, ZoneCache *cache, Point centre, Number reach) {
    CHECK_PUSH(checker, cache->layout, (uint32_t)centre.x);
    CHECK_PUSH(checker, cache->layout, (uint32_t)centre.y);
    CHECK_PUSH(checker, cache->layout, (uint32_t)MIN(reach, INT32_MAX));
}

static void add_rings(Survey *survey, ZoneCache *cache, const World *world, uint32_t slot) {
    uint32_t parts = parts_in(survey, world, slot);
    Point at = world_position(world, slot);
    if (parts & PART_MET) {
        add_ring(survey->checker, cache, centre_of(tile_of(at)), 0);
    }
    for (uint32_t i = 0; parts & PART_LANDMARK && survey->has_rings && i < survey->mentions.count;
         i++) {
        const Mention *mention = &survey->mentions.items[i];
        if (mention->reach > 0 && qs_may_match(&survey->matcher, mention->filter, mention->trigger,
                                               kind_in(world, slot))) {
            add_ring(survey->checker, cache, at, mention->reach);
        }
    }
}

static void paint(const World *world, uint64_t *signs, const Area *box, const Ring *ring,
                  uint64_t sign) {
    TilePoint low = tile_of(box->low);
    TilePoint high = tile_of(box->high);
    for (int32_t y = MAX(low.y, 0); y <= MIN(high.y, (int32_t)world->level->height - 1); y++) {
        for (int32_t x = MAX(low.x, 0); x <= MIN(high.x, (int32_t)world->level->width - 1); x++) {
            Point centre = centre_of((TilePoint){x, y});
            if (ring ? is_within(centre, ring->centre, ring->reach) : area_holds(box, centre)) {
                signs[world_cell(world, (TilePoint){x, y})] += hash_add(0, sign);
            }
        }
    }
}

// Tiles have the same sign if they are in the same areas and rings.
static void sign_tiles(const Survey *survey, const World *world, const uint32_t *rings,
                       const uint32_t *end, uint64_t *signs) {
    const Area *areas = survey->checker->image->areas + world->level->areas.first;
    for (const Area *area = areas; area < areas + world->level->areas.count; area++) {
        if (bit_test(survey->areas, area->name)) {
            paint(world, signs, area, NULL, area->name);
        }
    }
    for (; rings < end; rings += 3) {
        Ring ring = {{(int32_t)rings[0], (int32_t)rings[1]}, (int32_t)rings[2]};
        Area box = {
            0, point_at((Number)ring.centre.x - ring.reach, (Number)ring.centre.y - ring.reach),
            point_at((Number)ring.centre.x + ring.reach, (Number)ring.centre.y + ring.reach)};
        paint(world, signs, &box, &ring, (uint64_t)(end - rings) << 32);
    }
    for (uint32_t cell = 0;
         survey->reads_tiles && cell < world->level->width * world->level->height; cell++) {
        signs[cell] = cell;
    }
}

// `signs` may be NULL, for tiles that are all alike.
static uint32_t *flood(Checker *checker, ZoneCache *cache, const World *world,
                       const uint64_t *signs) {
    uint32_t width = world->level->width;
    uint32_t cells = width * world->level->height;
    uint32_t *labels = ARENA_ARRAY(&cache->arena, uint32_t, cells + 1);
    memset(labels, 0xFF, cells * sizeof *labels);
    for (uint32_t first = 0; first < cells; first++) {
        if (labels[first] != NONE || bit_test(world->blocked, first)) {
            continue;
        }
        labels[first] = first;
        CHECK_PUSH(checker, cache->queue, first);
        while (cache->queue.count > 0) {
            TilePoint tile = tile_at(world, cache->queue.items[--cache->queue.count]);
            for (int direction = UP; direction <= RIGHT; direction++) {
                uint32_t next = world_cell(world, tile_toward(tile, (Direction)direction));
                if (next != NONE && labels[next] == NONE && !bit_test(world->blocked, next) &&
                    (!signs || signs[next] == signs[first])) {
                    labels[next] = first;
                    CHECK_PUSH(checker, cache->queue, next);
                }
            }
        }
    }
    return labels;
}

Zones qs_zones_of(Survey *survey, ZoneCache *cache, const World *world) {
    Checker *checker = survey->checker;
    size_t cells = (size_t)world->level->width * world->level->height;
    cache->layout.count = 0;
    CHECK_PUSH(checker, cache->layout, world->level->location);
    for (size_t i = 0; i < 2 * words_for(cells); i++) {
        CHECK_PUSH(checker, cache->layout, (uint32_t)(world->blocked[i / 2] >> i % 2 * 32));
    }
    uint32_t first_ring = cache->layout.count;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world_in_set(world, slot, SET_ALL) && !is_player_id(world->ids[slot])) {
            add_rings(survey, cache, world, slot);
        }
    }
    uint32_t *index = qs_table_slot(&cache->by_layout, &cache->arena, words_as_key(&cache->layout));
    if (*index == NONE) {
        uint64_t *signs = ARENA_ARRAY(&cache->arena, uint64_t, cells);
        sign_tiles(survey, world, cache->layout.items + first_ring,
                   cache->layout.items + cache->layout.count, signs);
        Zones zones = {flood(checker, cache, world, NULL), flood(checker, cache, world, signs)};
        qs_release(&cache->arena.allocator, signs, cells * sizeof *signs);
        *index = cache->all.count;
        ARENA_PUSH(&cache->arena, cache->all, zones);
        cache->cells_kept += cells;
    }
    return cache->all.items[*index];
}

void qs_trim_zones(Survey *survey, ZoneCache *cache) {
    if (cache->cells_kept > MOST_CELLS_KEPT &&
        cache->all.count > survey->checker->image->count.levels) {
        qs_arena_release(&cache->arena);
        *cache = (ZoneCache){.layout = cache->layout, .queue = cache->queue};
        qs_open_arena(survey->checker, &cache->arena);
    }
}
