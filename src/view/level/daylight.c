// The sun and the lamps. Light is worked out on a coarse grid, which the host stretches over the
// scene and multiplies it by.
#include "view/state.h"

#include "runtime/world/objects.h"

#include <questsmith/workshop.h>

enum { SAMPLES_A_TILE = 4, FARTHEST_LIGHT = 16, MOST_LAMPS = 64 };

// However dark the night, the player can still see to play.
#define LEAST_LIGHT 0.14F
#define DEGREE (3.1415927F / 180)

static const float lamp_colour[3] = {1, 0.84F, 0.64F};

typedef struct LightGrid {
    TileRange tiles;
    int width, height;
    float *glow; // from 0 to 1
} LightGrid;

// The sun rises on the right at 0 degrees, and sets on the left at 180.
void qs_follow_sun(View *view, float seconds, bool is_new) {
    Stage *stage = &view->stage;
    qs_Workshop day;
    if (!qs_play_workshop(view->play, &day)) {
        day = (qs_Workshop){.sun_angle = 115 * QS_ONE, .sun_colour = 0xFFFFFF};
    }
    uint32_t light = world_level(shown_world(view))->light;
    if (light != NONE) {
        day = (qs_Workshop){.sun_angle = 140 * QS_ONE, .sun_colour = light, .lights = true};
    }
    float eased = is_new ? 1 : MIN(3 * seconds, 1);
    float angle = (float)(day.sun_angle % (360 * QS_ONE)) / QS_ONE * DEGREE;
    float low = cosf(angle);
    Vector shadow = {-low * (0.5F + 0.6F * fabsf(low)), sinf(angle) < -0.01F ? -0.36F : 0.36F};
    stage->shadow =
        (Vector){mix(stage->shadow.x, shadow.x, eased), mix(stage->shadow.y, shadow.y, eased)};
    stage->lamps = mix(stage->lamps, day.lights, eased);
    for (int i = 0; i < 3; i++) {
        float sun = (float)(day.sun_colour >> (16 - 8 * i) & 0xFF) / 255;
        stage->sun[i] = mix(stage->sun[i], mix(LEAST_LIGHT, 1, sun), eased);
    }
}

// The faces of walls are lit, but nothing behind them is.
static bool is_lit_from(View *view, const World *world, Vector lamp, Vector at, float length) {
    TilePoint start = {(int32_t)floorf(lamp.x), (int32_t)floorf(lamp.y)};
    bool was_in_wall = false;
    int steps = (int)(length * 3) + 1;
    for (int i = 1; i <= steps; i++) {
        float along = (float)i / (float)steps;
        TilePoint tile = {(int32_t)floorf(mix(lamp.x, at.x, along)),
                          (int32_t)floorf(mix(lamp.y, at.y, along))};
        uint32_t cell = world_cell(world, tile);
        bool is_in_wall =
            cell != NONE && !same_tile(tile, start) && qs_blocks_light(view, world, tile);
        if (was_in_wall && !is_in_wall) {
            return false;
        }
        was_in_wall = is_in_wall;
    }
    return true;
}

// False if it is too far off to be seen.
static bool shine(View *view, const World *world, LightGrid *grid, Vector lamp, float radius,
                  float strength) {
    Vector corner = {(float)grid->tiles.low.x, (float)grid->tiles.low.y};
    int left = MAX((int)((lamp.x - radius - corner.x) * SAMPLES_A_TILE), 0);
    int top = MAX((int)((lamp.y - radius - corner.y) * SAMPLES_A_TILE), 0);
    int right = MIN((int)((lamp.x + radius - corner.x) * SAMPLES_A_TILE), grid->width - 1);
    int bottom = MIN((int)((lamp.y + radius - corner.y) * SAMPLES_A_TILE), grid->height - 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            Vector at = {corner.x + ((float)x + 0.5F) / SAMPLES_A_TILE,
                         corner.y + ((float)y + 0.5F) / SAMPLES_A_TILE};
            float squared = (at.x - lamp.x) * (at.x - lamp.x) + (at.y - lamp.y) * (at.y - lamp.y);
            float near = 1 - squared / (radius * radius);
            if (near > 0 && is_lit_from(view, world, lamp, at, sqrtf(squared))) {
                float *glow = &grid->glow[y * grid->width + x];
                *glow += (1 - *glow) * near * near * strength;
            }
        }
    }
    return left <= right && top <= bottom;
}

static void light_lamps(View *view, const World *world, LightGrid *grid) {
    const Stage *stage = &view->stage;
    IndexList slots = qs_objects_in(view, world, qs_tiles_in_sight(view, world, FARTHEST_LIGHT));
    for (uint32_t i = 0, lit = 0; i < slots.count && lit < MOST_LAMPS; i++) {
        uint32_t slot = slots.items[i];
        float radius = MIN((float)world_number(world, slot, FIELD_LIGHT) / QS_ONE, FARTHEST_LIGHT);
        bool is_player = world_in_set(world, slot, SET_PLAYER);
        if (radius <= 0 && !is_player) {
            continue;
        }
        float flicker =
            sinf((float)fmod(stage->time, 1000) * 7 + (float)(world_id(world, slot) % 64));
        // A lamp's light fades out, so it reaches a little past its radius to seem that wide.
        lit += shine(view, world, grid, qs_shown_position(view, world, slot, NULL),
                     radius > 0 ? radius * (1.3F + 0.02F * flicker) : 2,
                     stage->lamps * (radius > 0 ? 1 : 0.35F));
    }
}

void qs_draw_light(View *view, const World *world) {
    const Stage *stage = &view->stage;
    Arena *arena = &view->canvas.arena;
    if (stage->sun[0] + stage->sun[1] + stage->sun[2] > 2.99F) {
        return;
    }
    Box around = inset(view->canvas.screen, -stage->tile.x, -stage->tile.y);
    LightGrid grid = {.tiles = {tile_of(qs_point_under(view, (Vector){around.x, around.y})),
                                tile_of(qs_point_under(view, (Vector){around.x + around.width,
                                                                      around.y + around.height}))}};
    Vector tiles = {(float)(grid.tiles.high.x - grid.tiles.low.x + 1),
                    (float)(grid.tiles.high.y - grid.tiles.low.y + 1)};
    Vector corner = on_screen(stage, (Vector){(float)grid.tiles.low.x, (float)grid.tiles.low.y});
    grid.width = MAX((int)tiles.x, 1) * SAMPLES_A_TILE;
    grid.height = MAX((int)tiles.y, 1) * SAMPLES_A_TILE;
    size_t count = (size_t)grid.width * (size_t)grid.height;
    grid.glow = ARENA_ARRAY(arena, float, count);
    uint8_t *pixels = ARENA_ARRAY(arena, uint8_t, count * 4);
    if (!grid.glow || !pixels) {
        return;
    }
    if (stage->lamps > 0.01F) {
        light_lamps(view, world, &grid);
    }
    for (size_t i = 0; i < count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            float sun = stage->sun[channel];
            float lit = MAX(sun, lamp_colour[channel]);
            pixels[4 * i + channel] = (uint8_t)(255 * MIN(mix(sun, lit, grid.glow[i]), 1));
        }
        pixels[4 * i + 3] = 255;
    }
    Draw draw = shape_of(
        DRAW_LIGHT, (Box){corner.x, corner.y, tiles.x * stage->tile.x, tiles.y * stage->tile.y},
        COLOUR_WHITE);
    draw.pixels = pixels;
    draw.sprite.source = (ArtRect){0, 0, grid.width, grid.height};
    qs_paint(&view->canvas, draw);
}
