// Round a level that is smaller than the screen. Out of doors its ground runs on, in shade; a room
// stands in the dark.
#include "view/state.h"

enum { MOST_KINDS_OF_GROUND = 8 };

static TilePoint nearest_in(const World *world, TilePoint tile) {
    return (TilePoint){MAX(MIN(tile.x, (int32_t)world->level->width - 1), 0),
                       MAX(MIN(tile.y, (int32_t)world->level->height - 1), 0)};
}

// NULL if the tile is a wall, or has no built-in picture.
static const ArtPicture *ground_of(View *view, const World *world, TilePoint tile) {
    const ArtPicture *art = qs_bottom_look(view, world, tile).art;
    if (art && art->kind == ART_THING && !strstr(art->name, "roof")) {
        art = view->stage.usual_ground.art; // under a fence or a tree
    }
    return art && art->kind == ART_GROUND && !art->aloof ? art : NULL;
}

// The commonest along the edge that is in sight; NULL unless a third of that is open ground.
static const ArtPicture *ground_outside(View *view, const World *world) {
    const ArtPicture *kinds[MOST_KINDS_OF_GROUND] = {0};
    int counts[MOST_KINDS_OF_GROUND] = {0};
    int edge = 0;
    int open = 0;
    int best = 0;
    TileRange seen = view->stage.seen;
    for (TilePoint tile = seen.low; tile.y <= seen.high.y; tile.y++) {
        for (tile.x = seen.low.x; tile.x <= seen.high.x; tile.x++) {
            bool is_on_edge = tile.x == 0 || tile.x + 1 == (int32_t)world->level->width ||
                              tile.y == 0 || tile.y + 1 == (int32_t)world->level->height;
            const ArtPicture *art = is_on_edge ? ground_of(view, world, tile) : NULL;
            int kind = 0;
            while (kind + 1 < MOST_KINDS_OF_GROUND && kinds[kind] && kinds[kind] != art) {
                kind++;
            }
            edge += is_on_edge;
            open += art != NULL;
            // A road leads away, but doesn't lie all round.
            if (art && art->steps != qs_art_find(slice_of("road"))->steps) {
                kinds[kind] = art;
                best = ++counts[kind] > counts[best] ? kind : best;
            }
        }
    }
    return 3 * open >= edge ? kinds[best] : NULL;
}

static const ArtPicture *ground_beyond(View *view, const World *world, TilePoint tile,
                                       const ArtPicture *usual) {
    TilePoint nearest = nearest_in(world, tile);
    const ArtPicture *art = ground_of(view, world, nearest);
    if (!art || same_tile(nearest, tile)) {
        return art ? art : usual;
    }
    // Only what meets the edge end on goes further: a road that runs along it doesn't widen.
    bool is_across = nearest.y == tile.y;
    TilePoint inward =
        nearest_in(world, is_across ? (TilePoint){nearest.x + (tile.x < 0 ? 1 : -1), tile.y}
                                    : (TilePoint){nearest.x, nearest.y + (tile.y < 0 ? 1 : -1)});
    return (is_across || nearest.x == tile.x) && ground_of(view, world, inward) == art ? art
                                                                                       : usual;
}

static void draw_outside(View *view, const World *world, const ArtPicture *usual) {
    static const ArtSide sides[] = {
        [UP] = ART_NORTH, [DOWN] = ART_SOUTH, [LEFT] = ART_WEST, [RIGHT] = ART_EAST};
    const Stage *stage = &view->stage;
    Box screen = view->canvas.screen;
    TilePoint low = tile_of(qs_point_under(view, (Vector){-stage->tile.x, -stage->tile.y}));
    TilePoint high = tile_of(qs_point_under(view, (Vector){screen.width, screen.height}));
    for (TilePoint tile = low; tile.y <= high.y; tile.y++) {
        for (tile.x = low.x; tile.x <= high.x; tile.x++) {
            if (world_cell(world, tile) != NONE) {
                continue;
            }
            const ArtPicture *art = ground_beyond(view, world, tile, usual);
            unsigned joined = 0;
            for (Direction direction = UP; art->joined && direction <= RIGHT; direction++) {
                TilePoint next = tile_toward(tile, direction);
                joined |= qs_art_joins(art, ground_beyond(view, world, next, usual))
                              ? sides[direction]
                              : 0;
            }
            Vector corner = on_screen(stage, (Vector){(float)tile.x, (float)tile.y});
            qs_paint(&view->canvas,
                     sprite_in(art_sprite(art, qs_art_tile_frame(art, tile.x, tile.y, joined, 0)),
                               (Box){corner.x, corner.y, stage->tile.x, stage->tile.y}));
        }
    }
    qs_paint_fill(&view->canvas, screen, faded(COLOUR_NIGHT, 0.22F));
}

void qs_draw_surround(View *view, const World *world) {
    Canvas *canvas = &view->canvas;
    const Stage *stage = &view->stage;
    Box level = qs_level_box(view, world);
    qs_paint_fill(canvas, canvas->screen, 0x2A2235FFU);
    if (level.width >= canvas->screen.width && level.height >= canvas->screen.height) {
        return;
    }
    const ArtPicture *ground = ground_outside(view, world);
    if (ground) {
        draw_outside(view, world, ground);
        return;
    }
    for (int i = 3; i > 0; i--) {
        float spread = (float)(i * i) * stage->pixel;
        Box halo = inset(level, -spread, -spread);
        halo.y += spread / 3;
        qs_paint_rounded(canvas, halo, 2 * stage->pixel, faded(COLOUR_NIGHT, 0.4F));
    }
}
