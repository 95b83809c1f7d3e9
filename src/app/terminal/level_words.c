// A level in words, for plain lines.
#include "app/terminal/level_view.h"

#include "app/terminal/sight.h"

#include <stdlib.h>

enum { MOST_DESCRIBED = 20, MOST_SCENERY = 4, MOST_AREAS = 12 };

// Such as "3 east and 1 north".
static const char *bearing(const Sight *sight, TilePoint to) {
    int east = to.x - sight->player.x;
    int south = to.y - sight->player.y;
    const char *across =
        east ? qs_format(sight->arena, "%d %s", abs(east), east > 0 ? "east" : "west") : "";
    const char *along =
        south ? qs_format(sight->arena, "%d %s", abs(south), south > 0 ? "south" : "north") : "";
    return east || south
               ? qs_format(sight->arena, "%s%s%s", across, east && south ? " and " : "", along)
               : "here";
}

static void describe_walls(const Sight *sight, Buffer *text) {
    static const struct {
        const char *name;
        int x, y;
    } ways[] = {{"north", 0, -1}, {"east", 1, 0}, {"south", 0, 1}, {"west", -1, 0}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        int steps = 0;
        while (!is_wall_at(sight, sight->player.x + (steps + 1) * ways[i].x,
                           sight->player.y + (steps + 1) * ways[i].y)) {
            steps++;
        }
        qs_append_format(text, "%s%d %s", i == 0 ? "\nSteps to a wall: " : ", ", steps,
                         ways[i].name);
    }
    qs_append_text(text, ".");
}

static void describe_objects(const Sight *sight, Buffer *text) {
    uint32_t described = 0;
    uint32_t scenery = 0;
    uint32_t left_out = 0;
    for (uint32_t i = 0; i < sight->objects.count; i++) {
        const Seen *seen = &sight->objects.items[i];
        scenery += seen->interest == INTEREST_SCENERY;
        if (scenery > MOST_SCENERY || described++ > MOST_DESCRIBED) {
            left_out++;
        } else if (seen->interest != INTEREST_PLAYER) {
            qs_append_format(text, "\n%s%s: %s.", seen->label,
                             condition_of(sight, seen, ", health "), bearing(sight, seen->at));
        }
    }
    if (left_out > 0) {
        qs_append_format(text, "\nAnd %u more: 'select All' lists them.", left_out);
    }
}

static void describe_areas(const Sight *sight, Buffer *text) {
    uint32_t count = sight->level->areas.count;
    for (uint32_t i = 0; i < MIN(count, MOST_AREAS); i++) {
        const Area *area = area_at(sight, i);
        TilePoint nearest = {
            (int32_t)number_clamp(sight->player.x, area->low.x / TILE, (area->high.x - 1) / TILE),
            (int32_t)number_clamp(sight->player.y, area->low.y / TILE, (area->high.y - 1) / TILE)};
        qs_append_format(text, "\nArea @%s: %s.", image_name(sight->image, NAME_AREA, area->name),
                         bearing(sight, nearest));
    }
    if (count > MOST_AREAS) {
        qs_append_format(text, "\nAnd %u more areas.", count - MOST_AREAS);
    }
}

const char *describe_level(Arena *arena, const qs_Game *game, qs_Play *play) {
    Sight sight = look_around(arena, game, play);
    Buffer text = {.allocator = &arena->allocator};
    bool has_player = sight.objects.count > 0 && sight.objects.items[0].interest == INTEREST_PLAYER;
    qs_append_format(&text, "You are at %d,%d%s.", sight.player.x, sight.player.y,
                     has_player ? condition_of(&sight, sight.objects.items, ", with health ") : "");
    describe_walls(&sight, &text);
    describe_objects(&sight, &text);
    describe_areas(&sight, &text);
    Lines status = status_of(&sight);
    for (uint32_t i = 0; i < status.count; i++) {
        qs_append_format(&text, "\n%s", status.items[i]);
    }
    return qs_buffer_text(&text);
}
