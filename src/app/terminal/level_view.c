#include "app/terminal/level_view.h"

#include "app/output.h"
#include "app/report.h"
#include "base/bits.h"
#include "base/number.h"
#include "image/image.h"

#include <questsmith/world.h>
#include <stdlib.h>

// A tile is two cells wide, which makes it about square.
enum { TILE_CELLS = 2, LEGEND_WIDTH = 28, LEGEND_GAP = 3, MOST_DESCRIBED = 12 };

// A visible object. Positions here are whole tiles.
typedef struct Thing {
    qs_ObjectId id;
    const char *label;
    Point at;
    int distance; // from the player, in steps
    bool is_player;
    bool has_health;
    qs_Number health;
} Thing;

typedef struct Sight {
    Arena *arena;
    const Image *image;
    const Level *level;
    Point player;
    LIST(Thing) things; // the player, then the nearest first
} Sight;

static Point tile_of(const qs_Object *object) {
    return (Point){(int32_t)(object->x / TILE), (int32_t)(object->y / TILE)};
}

static int compare_things(const void *left, const void *right) {
    const Thing *a = left;
    const Thing *b = right;
    if (a->is_player != b->is_player) {
        return ORDER_OF(b->is_player, a->is_player);
    }
    return a->distance != b->distance ? ORDER_OF(a->distance, b->distance) : ORDER_OF(a->id, b->id);
}

static void notice_thing(Sight *sight, const qs_Play *play, qs_ObjectId id) {
    qs_Object object;
    qs_Value value = {0};
    bool is_player = id == qs_play_player(play, 0);
    if (!qs_object_read(play, id, &object) ||
        (!is_player && qs_object_get(play, id, "visible", &value) && value.number == 0)) {
        return;
    }
    Point at = tile_of(&object);
    bool has_health = qs_object_get(play, id, "health", &value);
    ARENA_PUSH(sight->arena, sight->things,
               (Thing){id, is_player ? "You" : object_label(play, id), at,
                       abs(at.x - sight->player.x) + abs(at.y - sight->player.y), is_player,
                       has_health, value.number});
}

static Sight look_around(Arena *arena, const qs_Game *game, qs_Play *play) {
    const Image *image = &game->image;
    uint32_t location = qs_image_find(image, NAME_LOCATION, slice_of(qs_play_scene(play).location));
    Sight sight = {arena, image, .level = &image->levels[image->locations[location].level]};
    qs_Object player;
    if (qs_object_read(play, qs_play_player(play, 0), &player)) {
        sight.player = tile_of(&player);
    }
    qs_Query *all = qs_query_compile(game, QS_QUERY_FILTER, "All");
    require_memory(all);
    size_t count;
    const qs_ObjectId *ids = qs_play_select(play, all, &count);
    for (size_t i = 0; i < count; i++) {
        notice_thing(&sight, play, ids[i]);
    }
    qs_query_destroy(all);
    LIST_SORT(sight.things, compare_things);
    return sight;
}

static bool is_solid(const Sight *sight, int x, int y) {
    const Level *level = sight->level;
    return x < 0 || y < 0 || x >= (int)level->width || y >= (int)level->height ||
           bit_test(sight->image->solid_words + level->first_solid_word,
                    (size_t)y * level->width + (size_t)x);
}

static bool is_dead(const Thing *thing) {
    return thing->has_health && thing->health <= 0;
}

static const char *condition_of(const Sight *sight, const Thing *thing, const char *before_health) {
    if (!thing->has_health || is_dead(thing)) {
        return thing->has_health ? " (dead)" : "";
    }
    return qs_format(sight->arena, "%s%s", before_health,
                     value_text(sight->arena, (qs_Value){.number = thing->health}));
}

static const Area *area_at(const Sight *sight, uint32_t index) {
    return &sight->image->areas[sight->level->areas.first + index];
}

// ---- In characters ----

// The first tile shown along one side, keeping the player near the middle.
static int first_shown(int player, int shown, uint32_t side) {
    return MAX(MIN(player - shown / 2, (int)side - shown), 0);
}

// Two cells: the start of its label, so that neighbours can be told apart.
static const char *mark_of(const Sight *sight, const Thing *thing) {
    const char *start = thing->is_player ? "@" : safe_line(sight->arena, thing->label);
    Slice mark = text_within(slice_of(start), TILE_CELLS);
    Style style = thing->has_health ? STYLE_NEWS : STYLE_GOOD;
    style = thing->is_player ? STYLE_SELECTED : is_dead(thing) ? STYLE_FAINT : style;
    return qs_format(sight->arena, "%s%.*s%*s%s", style_code(style), SLICE_ARGS(mark),
                     TILE_CELLS - text_width(mark), "", style_code(STYLE_PLAIN));
}

// The tiles on show, row by row.
typedef struct Window {
    Point first;
    int columns, rows;
    const char **cells;
} Window;

// NULL outside the window.
static const char **cell_at(const Window *window, Point tile) {
    int x = tile.x - window->first.x;
    int y = tile.y - window->first.y;
    return x >= 0 && y >= 0 && x < window->columns && y < window->rows
               ? &window->cells[y * window->columns + x]
               : NULL;
}

static void add_legend(const Sight *sight, Lines *legend, const char *mark, const char *text) {
    const char *line = qs_format(sight->arena, "%s %s", mark,
                                 shorten(sight->arena, text, LEGEND_WIDTH - TILE_CELLS - 1));
    ARENA_PUSH(sight->arena, *legend, line);
}

static void draw_things(const Sight *sight, const Window *window, Lines *legend) {
    for (uint32_t i = 0; i < sight->things.count; i++) {
        const Thing *thing = &sight->things.items[i];
        const char **cell = cell_at(window, thing->at);
        if (cell) {
            const char *mark = mark_of(sight, thing);
            *cell = *cell ? *cell : mark;
            add_legend(sight, legend, mark,
                       qs_format(sight->arena, "%s %d,%d%s", thing->label, thing->at.x, thing->at.y,
                                 condition_of(sight, thing, " ♥")));
        }
    }
}

static void draw_areas(const Sight *sight, const Window *window, Lines *legend) {
    const char *mark =
        qs_format(sight->arena, "%s::%s", style_code(STYLE_WARNING), style_code(STYLE_PLAIN));
    for (uint32_t i = 0; i < sight->level->areas.count; i++) {
        const Area *area = area_at(sight, i);
        Point low = {MAX(area->low.x / TILE, window->first.x),
                     MAX(area->low.y / TILE, window->first.y)};
        bool is_shown = false;
        for (Point tile = low; tile.y * TILE < area->high.y && cell_at(window, tile);
             tile = (Point){low.x, tile.y + 1}) {
            for (const char **cell; tile.x * TILE < area->high.x && (cell = cell_at(window, tile));
                 tile.x++) {
                *cell = *cell || is_solid(sight, tile.x, tile.y) ? *cell : mark;
                is_shown = true;
            }
        }
        if (is_shown) {
            add_legend(sight, legend, mark,
                       qs_format(sight->arena, "@%s %d,%d",
                                 image_name(sight->image, NAME_AREA, area->name),
                                 area->low.x / TILE, area->low.y / TILE));
        }
    }
}

static void append_tiles(const Sight *sight, const Window *window, int row, Buffer *text) {
    for (int column = 0; column < window->columns; column++) {
        Point tile = {window->first.x + column, window->first.y + row};
        const char **cell = cell_at(window, tile);
        if (!cell || *cell) {
            qs_append_text(text, cell ? *cell : "  ");
        } else {
            qs_append_format(text, "%s%s", style_code(STYLE_FAINT),
                             is_solid(sight, tile.x, tile.y) ? "██" : "· ");
        }
    }
    qs_append_text(text, style_code(STYLE_PLAIN));
}

Lines draw_level(Arena *arena, const qs_Game *game, qs_Play *play, int width, int height) {
    Sight sight = look_around(arena, game, play);
    bool has_legend = width >= 2 * LEGEND_WIDTH;
    int map_width = has_legend ? width - LEGEND_WIDTH - LEGEND_GAP : width;
    Window window = {.columns = MIN(map_width / TILE_CELLS, (int)sight.level->width),
                     .rows = MIN(height, (int)sight.level->height)};
    window.first = (Point){first_shown(sight.player.x, window.columns, sight.level->width),
                           first_shown(sight.player.y, window.rows, sight.level->height)};
    window.cells = ARENA_ARRAY(arena, const char *, window.columns *window.rows);
    Lines legend = {0};
    draw_things(&sight, &window, &legend);
    draw_areas(&sight, &window, &legend);

    int legend_rows = has_legend ? MIN((int)legend.count, height) : 0;
    Lines rows = {0};
    for (int row = 0; row < MAX(window.rows, legend_rows); row++) {
        Buffer text = {.allocator = &arena->allocator};
        append_tiles(&sight, &window, row, &text);
        if (row < legend_rows) {
            bool is_cut = row == legend_rows - 1 && (int)legend.count > legend_rows;
            qs_append_format(&text, "%*s%s", LEGEND_GAP, "",
                             is_cut ? "   … (select All)" : legend.items[row]);
        }
        ARENA_PUSH(arena, rows, qs_buffer_text(&text));
    }
    return rows;
}

// ---- In words ----

// Such as "3 east and 1 north".
static const char *bearing(const Sight *sight, Point to) {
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
        while (!is_solid(sight, sight->player.x + (steps + 1) * ways[i].x,
                         sight->player.y + (steps + 1) * ways[i].y)) {
            steps++;
        }
        qs_append_format(text, "%s%d %s", i == 0 ? "\nSteps to a wall: " : ", ", steps,
                         ways[i].name);
    }
    qs_append_text(text, ".");
}

const char *describe_level(Arena *arena, const qs_Game *game, qs_Play *play) {
    Sight sight = look_around(arena, game, play);
    Buffer text = {.allocator = &arena->allocator};
    bool has_player = sight.things.count > 0 && sight.things.items[0].is_player;
    qs_append_format(&text, "You are at %d,%d%s.", sight.player.x, sight.player.y,
                     has_player ? condition_of(&sight, sight.things.items, ", with health ") : "");
    describe_walls(&sight, &text);
    for (uint32_t i = has_player; i < MIN(sight.things.count, MOST_DESCRIBED); i++) {
        const Thing *thing = &sight.things.items[i];
        qs_append_format(&text, "\n%s%s: %s.", thing->label,
                         condition_of(&sight, thing, ", health "), bearing(&sight, thing->at));
    }
    if (sight.things.count > MOST_DESCRIBED) {
        qs_append_format(&text, "\nAnd %u more, further off: 'select All' lists them.",
                         sight.things.count - MOST_DESCRIBED);
    }
    for (uint32_t i = 0; i < sight.level->areas.count; i++) {
        const Area *area = area_at(&sight, i);
        Point nearest = {
            (int32_t)number_clamp(sight.player.x, area->low.x / TILE, (area->high.x - 1) / TILE),
            (int32_t)number_clamp(sight.player.y, area->low.y / TILE, (area->high.y - 1) / TILE)};
        qs_append_format(&text, "\nArea @%s: %s.", image_name(sight.image, NAME_AREA, area->name),
                         bearing(&sight, nearest));
    }
    return qs_buffer_text(&text);
}

const char *step_command(Arena *arena, const qs_Play *play, const char *button) {
    qs_Value speed;
    bool moves = qs_object_get(play, qs_play_player(play, 0), "speed", &speed) && speed.number > 0;
    int64_t ticks = moves ? (TICKS_PER_SECOND * QS_ONE + speed.number / 2) / speed.number : 1;
    return qs_format(arena, "input %d %s", (int)number_clamp(ticks, 1, TICKS_PER_SECOND), button);
}
