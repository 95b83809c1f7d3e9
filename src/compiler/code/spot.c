// place = number "," number | "@" area | level ["@" area] | filter
#include "compiler/code/code.h"

static bool names_objects(Builder *builder, Span name) {
    return qs_is_reserved(name.text) || qs_find(builder, NAME_CLASS, name.text) != NONE ||
           qs_find(builder, NAME_GROUP, name.text) != NONE ||
           qs_find(builder, NAME_OBJECT, name.text) != NONE;
}

uint32_t qs_resolve_area_of(Builder *builder, uint32_t location, Span name) {
    uint32_t level = builder->locations.items[location].level;
    uint32_t area = qs_resolve(builder, NAME_AREA, name);
    Range areas = level == NONE ? (Range){0} : builder->levels.items[level].areas;
    for (uint32_t i = 0; i < areas.count; i++) {
        if (builder->areas.items[areas.first + i].name == area) {
            return area;
        }
    }
    if (area != NONE) {
        REPORT(builder, CODE_UNKNOWN_NAME, name, "'%s' has no area called '%s'",
               qs_spelling(builder, NAME_LOCATION, location),
               qs_spelling(builder, NAME_AREA, area));
    }
    return NONE;
}

static bool read_level(Builder *builder, Span text, bool allows_levels, Spot *spot) {
    size_t sign = qs_find_outside(text.text, slice_of("@"));
    Span name = qs_unquoted(builder, span_part(text, (Slice){text.text.data, sign}));
    bool has_area = sign < text.text.length;
    uint32_t location = qs_find(builder, NAME_LOCATION, name.text);
    if (location == NONE && has_area && qs_is_plain_word(name.text)) {
        return qs_resolve(builder, NAME_LOCATION, name) == NONE;
    }
    if (location == NONE || (!has_area && names_objects(builder, name))) {
        return false;
    }
    qs_refer(builder, NAME_LOCATION, name);
    *spot = (Spot){
        .kind = SPOT_LEVEL, .index = NONE, .level = builder->locations.items[location].level};
    if (!allows_levels || spot->level == NONE) {
        REPORT(builder, CODE_FILTER_SYNTAX, name,
               allows_levels
                   ? "'%.*s' is a text location; to send the player there, use [result]"
                   : "'%.*s' is a location, and only [teleport] can lead out of the level",
               SLICE_ARGS(name.text));
    } else if (has_area) {
        spot->index = qs_resolve_area_of(
            builder, location,
            qs_unquoted(builder, span_part(text, slice_from(text.text, sign + 1))));
    }
    return true;
}

static int32_t tile_centre(Number tile) {
    return (int32_t)number_clamp(tile + HALF_TILE, -(Number)MAX_LEVEL_SIDE * TILE,
                                 (Number)MAX_LEVEL_SIDE * TILE);
}

Spot qs_compile_spot(Builder *builder, Span text, bool allows_levels) {
    Scanner scanner = qs_scan(builder, text, CODE_FILTER_SYNTAX);
    Spot spot = {.kind = SPOT_TILE};
    Number x;
    Number y = 0;
    if (qs_take_number(&scanner, &x)) {
        qs_expect_sign(&scanner, ",");
        if (!qs_take_number(&scanner, &y)) {
            qs_fail_expecting(&scanner, "the tile's row");
        }
        qs_expect_end(&scanner);
        spot.x = tile_centre(x);
        spot.y = tile_centre(y);
    } else if (!read_level(builder, text, allows_levels, &spot)) {
        uint32_t index = qs_compile_filter(builder, text, false);
        const Filter *filter = &builder->filters.items[index];
        bool is_area = filter->kind == FILTER_AREA && qs_peek(&scanner) == '@';
        spot = (Spot){.kind = is_area ? SPOT_AREA : SPOT_OBJECT,
                      .index = is_area ? filter->index : index};
    }
    return spot;
}
