// What lies behind the title screen and a story: hills at sunset, and the game's own people and
// things along their foot. A picture in the assets that is named `title`, or after the location,
// takes its place.
#include "view/state.h"

enum { SKY_BANDS = 24, STARS = 70, CLOUDS = 5, MOST_IN_CAST = 10, MOST_PROTOTYPES_TRIED = 300 };

// From the top of the sky to the horizon; then the hills from far to near.
typedef struct Palette {
    uint32_t sky[4];
    uint32_t hills[3];
    uint32_t sun;
} Palette;

static const Palette sunset = {{0x2B2250FFU, 0x6B3F73FFU, 0xD9695FFFU, 0xFFC478FFU},
                               {0xA8587AFFU, 0x6F4470FFU, 0x433659FFU},
                               0xFFF0B8FFU};
static const Palette night = {{0x15122BFFU, 0x1F1E45FFU, 0x2F3A66FFU, 0x4F6490FFU},
                              {0x35436EFFU, 0x283256FFU, 0x1C2340FFU},
                              0xE8ECF5FFU};

// From 0 to 1, and always the same for the same numbers.
static float chance(int kind, int index) {
    return (float)(hash_add((uint32_t)kind, (uint32_t)index) >> 40) / (float)(1 << 24);
}

static void draw_sky(Canvas *canvas, const Palette *palette, float horizon, float drift) {
    float unit = canvas->unit;
    float width = canvas->screen.width;
    float band = ceilf(horizon / SKY_BANDS / unit) * unit;
    for (int i = 0; i < SKY_BANDS; i++) {
        float along = 2.999F * (float)i / (SKY_BANDS - 1);
        qs_paint_fill(
            canvas, (Box){0, (float)i * band, width, band},
            blend(palette->sky[(int)along], palette->sky[(int)along + 1], along - floorf(along)));
    }
    for (int i = 0; i < STARS; i++) {
        float height = chance(2, i) * chance(3, i);
        qs_paint_fill(
            canvas,
            (Box){floorf(chance(1, i) * width), floorf(height * horizon * 0.7F), unit, unit},
            faded(COLOUR_CREAM, (0.7F - height) * chance(4, i)));
    }
    bool is_night = palette == &night;
    Vector sun = {width * (is_night ? 0.9F : 0.8F), horizon * (is_night ? 0.22F : 0.68F)};
    for (int i = 3; i >= 0; i--) {
        qs_paint_disc(canvas, sun, (is_night ? 9 : 17) + 5 * i, 0, unit,
                      faded(palette->sun, i ? 0.09F : 1));
    }
    for (int i = 0; i < CLOUDS; i++) {
        float length = floorf(40 + 40 * chance(5, i)) * unit;
        float x = fmodf(((float)i + chance(6, i)) / CLOUDS * (width + length) +
                            drift * unit * (1 + chance(7, i)),
                        width + length);
        Box cloud = {floorf(x - length), floorf(horizon * (0.2F + 0.4F * chance(8, i))), length,
                     4 * unit};
        uint32_t colour = faded(palette->sky[3], 0.25F);
        qs_paint_rounded(canvas, cloud, unit, colour);
        qs_paint_fill(canvas, (Box){cloud.x + 9 * unit, cloud.y - 2 * unit, length / 2, 2 * unit},
                      colour);
    }
}

static void draw_hills(Canvas *canvas, const Palette *palette, float horizon) {
    float unit = canvas->unit;
    for (int range = 0; range < 3; range++) {
        float far = 2 - (float)range;
        for (int column = 0; (float)column * 2 * unit < canvas->screen.width; column++) {
            float x = (float)column / (13 + 3 * far) + 2.2F * far;
            float rise = (10 + 15 * far) + (5 + 4 * far) * (sinf(x) + 0.45F * sinf(2.3F * x + far));
            float top = horizon - floorf(rise) * unit;
            qs_paint_fill(canvas, (Box){(float)column * 2 * unit, top, 2 * unit, horizon - top},
                          palette->hills[range]);
        }
    }
}

static void stand(Canvas *canvas, Sprite sprite, float x, float y, bool is_shape, uint32_t colour) {
    float width = (float)sprite.source.width * canvas->unit;
    float height = (float)sprite.source.height * canvas->unit;
    Draw draw = sprite_in(sprite, (Box){floorf(x - width / 2), y - height, width, height});
    draw.kind = is_shape ? DRAW_SILHOUETTE : DRAW_SPRITE;
    draw.colour = colour;
    qs_paint(canvas, draw);
}

// The game's built-in pictures, each once: people if `walks`, and otherwise worktops.
static int find_cast(View *view, bool walks, const ArtPicture **cast) {
    int count = 0;
    for (uint32_t i = 0; i < MIN(view->image->count.prototypes, MOST_PROTOTYPES_TRIED); i++) {
        const ArtPicture *art =
            view->image->prototypes[i].cell ? NULL : qs_prototype_look(view, i, NONE).art;
        bool is_wanted = art && count < MOST_IN_CAST &&
                         (walks ? art_walks(art)
                                : qs_has_book(view) && view->image->prototypes[i].worktop != NONE &&
                                      art->width <= 24);
        for (int other = 0; other < count && is_wanted; other++) {
            is_wanted = cast[other]->steps != art->steps;
        }
        if (is_wanted) {
            cast[count++] = art;
        }
    }
    return count;
}

static void draw_meadow(View *view, float horizon, uint64_t ticks) {
    static const char *const scenery[] = {"tree_green", "bush", "house",
                                          "tree_red",   "well", "tree_green"};
    Canvas *canvas = &view->canvas;
    float tile = ART_TILE * canvas->unit;
    float width = canvas->screen.width;
    for (int row = 0; horizon + (float)row * tile < canvas->screen.height; row++) {
        const ArtPicture *ground = qs_art_find(slice_of(row == 1 ? "road" : "grass"));
        for (int column = 0; (float)column * tile < width; column++) {
            uint32_t frame = qs_art_tile_frame(
                ground, column, row, row == 1 ? ART_EAST | ART_WEST : ART_JOININGS - 1, 0);
            qs_paint(canvas, sprite_in(art_sprite(ground, frame),
                                       (Box){(float)column * tile, horizon + (float)row * tile,
                                             tile, tile}));
        }
    }
    for (size_t i = 0; i < COUNT_OF(scenery); i++) {
        float from_edge = (0.7F + 1.2F * (float)(i - i % 2)) * tile;
        if (from_edge > width * 0.4F) {
            break;
        }
        stand(canvas, qs_built_in(scenery[i], 0), i % 2 ? width - from_edge : from_edge,
              horizon + tile / 2, false, COLOUR_WHITE);
    }
    const ArtPicture *cast[MOST_IN_CAST];
    for (int walks = 0; walks < 2; walks++) {
        int room = (int)(walks ? width / tile / 3 : (width / tile - 15) / 1.4F);
        int count = find_cast(view, walks, cast);
        count = MIN(count, room);
        for (int i = 0; i < count; i++) {
            float along = ((float)i + 0.5F) / (float)count * (width + 2 * tile);
            float x = walks ? fmodf(along + (float)(ticks % 100000) * canvas->unit / 4,
                                    width + 2 * tile) -
                                  tile
                            : width / 2 + ((float)i + 0.5F - (float)count / 2) * 1.4F * tile;
            uint32_t frame =
                walks ? qs_art_walk_frame(ART_RIGHT, ticks > 0, ticks * 2 / 3 + (uint64_t)i * 5)
                      : qs_art_tile_frame(cast[i], i, 0, 0, ticks);
            stand(canvas, art_sprite(cast[i], frame), x, horizon + (walks ? 1.75F : 0.95F) * tile,
                  false, COLOUR_WHITE);
        }
    }
    qs_paint_fill(canvas, (Box){0, horizon, width, canvas->screen.height - horizon}, 0x5A2A6030U);
}

// It covers the screen, and loses what doesn't fit.
static bool draw_own_picture(View *view, const char *name) {
    Sprite sprite = qs_named_look(view, NONE, name).own;
    Box screen = view->canvas.screen;
    if (sprite.source.width > 0) {
        float scale = MAX(screen.width / (float)sprite.source.width,
                          screen.height / (float)sprite.source.height);
        qs_paint_fill(&view->canvas, screen, COLOUR_NIGHT);
        qs_paint(&view->canvas,
                 sprite_in(sprite,
                           box_around(middle_of(screen), ceilf((float)sprite.source.width * scale),
                                      ceilf((float)sprite.source.height * scale))));
    }
    return sprite.source.width > 0;
}

void qs_draw_landscape(View *view) {
    Canvas *canvas = &view->canvas;
    if (draw_own_picture(view, view->play ? qs_play_scene(view->play).location : "title")) {
        return;
    }
    bool is_won = view->play && qs_play_scene(view->play).mode == QS_MODE_WON;
    const Palette *palette = view->play && !is_won ? &night : &sunset;
    double time = view->play || view->host_shows_pages ? 0 : view->clock;
    float horizon =
        floorf(canvas->screen.height / canvas->unit - (view->play ? 10 : 38)) * canvas->unit;
    qs_paint_fill(canvas, canvas->screen, palette->hills[2]);
    draw_sky(canvas, palette, horizon, (float)fmod(time, 10000));
    draw_hills(canvas, palette, horizon);
    qs_paint_fill(canvas, (Box){0, horizon, canvas->screen.width, canvas->screen.height},
                  palette->hills[2]);
    for (int i = 0; (float)i * 22 * canvas->unit < canvas->screen.width; i++) {
        stand(canvas, qs_built_in(chance(9, i) < 0.7F ? "tree_green" : "bush", 0),
              ((float)i + chance(10, i)) * 22 * canvas->unit,
              horizon + floorf(2 + 8 * chance(11, i)) * canvas->unit, true, palette->hills[2]);
    }
    if (!view->play) {
        draw_meadow(view, horizon, (uint64_t)(time * TICKS_PER_SECOND));
    }
}
