// Areas, and the zones that say which of them a step may have crossed.
#include "compiler/levels/levels.h"

#include "base/bits.h"

void qs_add_area(Builder *builder, Span name, Number x, Number y, Number width, Number height) {
    uint32_t index = qs_mention(builder, NAME_AREA, name, true);
    if (index == NONE) {
        return;
    }
    ADD(builder, areas, (Area){index, point_at(x, y), point_at(x + width, y + height)});
    const Level *level = last_level(builder);
    bool is_outside = x + width <= 0 || y + height <= 0 || x >= (Number)level->width * TILE ||
                      y >= (Number)level->height * TILE;
    if (is_outside && level->width > 0 && width > 0 && height > 0) {
        REPORT(builder, CODE_OFF_THE_MAP, name,
               "the area '%.*s' is outside the map, whose columns are 0 to %u and whose rows are 0 "
               "to %u",
               SLICE_ARGS(name.text), level->width - 1, level->height - 1);
    }
}

void qs_read_areas(Builder *builder, const Json *areas) {
    JSON_EACH (area, areas) {
        Record box;
        qs_read_record(&builder->project, RECORD_AREA, area, &box);
        Number x = qs_value(&box, KEY_COLUMN).number;
        Number y = qs_value(&box, KEY_ROW).number;
        Number width = qs_value(&box, KEY_WIDTH).number;
        qs_add_area(builder, key_span(area), x, y, width, qs_value(&box, KEY_HEIGHT).number);
    }
}

static int compare_areas(const void *left, const void *right) {
    const Area *a = left;
    const Area *b = right;
    const int64_t differences[] = {(int64_t)a->name - b->name, (int64_t)a->low.y - b->low.y,
                                   (int64_t)a->low.x - b->low.x, (int64_t)a->high.y - b->high.y};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return ORDER_OF(differences[i], 0);
        }
    }
    return ORDER_OF(a->high.x, b->high.x);
}

void qs_close_areas(Builder *builder, uint32_t first) {
    Range areas = last_level(builder)->areas = SINCE(builder, areas, first);
    if (areas.count > 1) {
        qs_sort(builder->areas.items + first, areas.count, sizeof(Area), compare_areas);
    }
}

// Along one axis of so many tiles: whether the zone holds any of the tiles from low to high.
static bool spans_zone(const Level *level, uint32_t zone, int32_t low, int32_t high,
                       uint32_t tiles) {
    return number_clamp(low, 0, tiles - 1) / level->zone_side <= zone &&
           zone <= number_clamp(high, 0, tiles - 1) / level->zone_side;
}

static void lay_level(Builder *builder, Level *level, const uint64_t *is_watched) {
    IndexList watched = {0};
    for (uint32_t i = level->areas.first; i < level->areas.first + level->areas.count; i++) {
        if (bit_test(is_watched, builder->areas.items[i].name)) {
            ARENA_PUSH(builder->arena, watched, i);
        }
    }
    level->first_zone = watched.count > 0 ? builder->zones.count : NONE;
    level->zone_side = (MAX(level->width, level->height) + ZONES_ACROSS - 1) / ZONES_ACROSS;
    level->zones_across = (level->width + level->zone_side - 1) / level->zone_side;
    for (uint32_t zone = 0;
         watched.count > 0 && zone / level->zones_across * level->zone_side < level->height;
         zone++) {
        uint32_t first = builder->zone_areas.count;
        for (uint32_t i = 0; i < watched.count; i++) {
            TilePoint low = tile_of(builder->areas.items[watched.items[i]].low);
            TilePoint high = tile_of(builder->areas.items[watched.items[i]].high);
            if (spans_zone(level, zone % level->zones_across, low.x, high.x, level->width) &&
                spans_zone(level, zone / level->zones_across, low.y, high.y, level->height)) {
                ADD(builder, zone_areas, watched.items[i]);
            }
        }
        ADD(builder, zones, SINCE(builder, zone_areas, first));
    }
}

void qs_lay_zones(Builder *builder) {
    uint64_t *is_watched =
        ARENA_ARRAY(builder->arena, uint64_t, words_for(qs_name_count(builder, NAME_AREA)));
    for (uint32_t i = 0; i < builder->conditions.count; i++) {
        const Condition *condition = &builder->conditions.items[i];
        if (condition->kind == ON_ENTER || condition->kind == ON_LEAVE) {
            bit_set(is_watched, condition->subject);
        }
    }
    for (uint32_t i = 0; i < builder->levels.count; i++) {
        lay_level(builder, &builder->levels.items[i], is_watched);
    }
}
