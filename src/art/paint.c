// Paints the atlas, by following each picture's steps.
#include "art/data.h"
#include "base/random.h"

enum { OUTLINE_COLOUR = '#', ERASER = '_' };

typedef struct Canvas {
    int width, height;
    uint8_t pixels[ART_MAX_SIDE * ART_MAX_SIDE];
} Canvas;

// Which frame is being painted.
typedef struct Look {
    int variation, variations;
    unsigned joined_sides;
} Look;

static void clear(Canvas *canvas, int width, int height, uint8_t colour) {
    canvas->width = width;
    canvas->height = height;
    memset(canvas->pixels, colour, (size_t)width * height);
}

static bool holds(const Canvas *canvas, int x, int y) {
    return x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
}

static uint8_t pixel_at(const Canvas *canvas, int x, int y) {
    return holds(canvas, x, y) ? canvas->pixels[y * canvas->width + x] : 0;
}

static void stamp(Canvas *canvas, const Canvas *source, int left, int top, bool mirror) {
    for (int y = 0; y < source->height; y++) {
        for (int x = 0; x < source->width; x++) {
            uint8_t colour = pixel_at(source, mirror ? source->width - 1 - x : x, y);
            if (colour && holds(canvas, left + x, top + y)) {
                canvas->pixels[(top + y) * canvas->width + left + x] =
                    colour == ERASER ? 0 : colour;
            }
        }
    }
}

static void outline(Canvas *canvas) {
    Canvas shape = *canvas;
    for (int y = 0; y < shape.height; y++) {
        for (int x = 0; x < shape.width; x++) {
            if (!pixel_at(&shape, x, y) &&
                (pixel_at(&shape, x - 1, y) || pixel_at(&shape, x + 1, y) ||
                 pixel_at(&shape, x, y - 1) || pixel_at(&shape, x, y + 1))) {
                canvas->pixels[y * shape.width + x] = OUTLINE_COLOUR;
            }
        }
    }
}

static void swap_colours(Canvas *canvas, const uint8_t *pairs, int count) {
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        for (int pair = 0; pair < 2 * count; pair += 2) {
            if (canvas->pixels[i] == pairs[pair]) {
                canvas->pixels[i] = pairs[pair + 1];
                break;
            }
        }
    }
}

// Gives the byte after the grid.
static const uint8_t *read_grid(Canvas *canvas, const uint8_t *bytes, Look look) {
    int area = canvas->width * canvas->height;
    uint8_t colour = 0;
    for (int at = 0; at < area * look.variations; bytes++) {
        int end = at + (*bytes < ART_RUN ? 1 : *bytes - ART_RUN);
        colour = *bytes < ART_RUN ? *bytes : colour;
        for (; at < end; at++) {
            if (at / area == look.variation) {
                canvas->pixels[at % area] = colour;
            }
        }
    }
    return bytes;
}

static void place(Canvas *canvas, const Canvas *source, ArtStep step, Random *random) {
    if (step.copies == ART_ONCE) {
        stamp(canvas, source, step.x, step.y, step.mirror);
    } else if (step.copies == ART_REPEAT) {
        for (int y = (int)step.y; y < canvas->height; y += source->height) {
            for (int x = (int)step.x; x < canvas->width; x += source->width) {
                stamp(canvas, source, x, y, step.mirror);
            }
        }
    } else {
        for (int i = 0; i < step.copies; i++) {
            int x = (int)random_below(random, MAX(1, canvas->width - source->width + 1));
            int y = (int)random_below(random, MAX(1, canvas->height - source->height + 1));
            stamp(canvas, source, x, y, step.mirror);
        }
    }
}

static void paint(Canvas *canvas, const uint8_t *bytes, Look look) {
    Random random = {(uint64_t)look.variation};
    for (;;) {
        ArtAction action = *bytes & ART_ACTION_BITS;
        if (action == ART_END) {
            return;
        }
        if (action == ART_OUTLINE) {
            outline(canvas);
            bytes++;
            continue;
        }
        ArtStep step = {.mirror = *bytes & ART_MIRROR_BIT,
                        .swap_count = *bytes >> ART_SWAP_SHIFT,
                        .x = (int8_t)bytes[1],
                        .y = (int8_t)bytes[2],
                        .copies = bytes[3],
                        .sides = bytes[4]};
        const uint8_t *swaps = bytes + 5;
        const uint8_t *shape = swaps + 2 * step.swap_count;
        bytes = shape + 3;

        // A source with fewer variations than the picture spreads them evenly.
        Look inner = {look.variation * shape[2] / look.variations, shape[2], look.joined_sides};
        Canvas source;
        clear(&source, shape[0], shape[1], action == ART_BOX ? shape[2] : 0);
        if (action == ART_GRID) {
            bytes = read_grid(&source, bytes, inner);
        } else if (action == ART_USE) {
            paint(&source, qs_art_steps + (bytes[0] | bytes[1] << 8), inner);
            bytes += 2;
        }
        // What is drawn once for each facing, as a head is, dips with each stride.
        if (look.variations == ART_DRAWN_POSES && inner.variations == 3 &&
            look.variation % ART_POSES) {
            step.y++;
        }

        unsigned open_sides = ~look.joined_sides % ART_JOININGS;
        if (!(step.sides & (open_sides | look.joined_sides << 4))) {
            swap_colours(&source, swaps, step.swap_count);
            place(canvas, &source, step, &random);
        }
    }
}

// A person lies on their back, and an animal with its legs in the air.
static void fell(Canvas *canvas, bool is_person) {
    Canvas turned = *canvas;
    int bottom = 0;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            uint8_t colour = is_person ? pixel_at(canvas, canvas->width - 1 - y, x)
                                       : pixel_at(canvas, x, canvas->height - 1 - y);
            turned.pixels[y * canvas->width + x] = colour;
            bottom = colour ? y : bottom;
        }
    }
    clear(canvas, turned.width, turned.height, 0);
    stamp(canvas, &turned, 0, turned.height - 1 - bottom, false);
}

static void paint_frame(Canvas *canvas, const ArtPicture *picture, int frame) {
    Look look = {frame, picture->variations, 0};
    bool fallen = art_walks(picture) && frame == ART_FALLEN_FRAME;
    bool faces_left = art_walks(picture) && frame / ART_POSES == ART_LEFT;
    if (picture->joined) {
        look.variation = frame / ART_JOININGS;
        look.joined_sides = frame % ART_JOININGS;
    } else if (fallen) {
        look.variation = (picture->kind == ART_PERSON ? ART_DOWN : ART_RIGHT) * ART_POSES;
    } else if (faces_left) {
        look.variation -= ART_POSES;
    }
    Canvas drawn;
    clear(&drawn, picture->width, picture->height, 0);
    paint(&drawn, qs_art_steps + picture->steps, look);
    clear(canvas, picture->width, picture->height, 0);
    stamp(canvas, &drawn, 0, 0, faces_left);
    if (fallen) {
        fell(canvas, picture->kind == ART_PERSON);
    }
}

static void copy_to_atlas(uint8_t *pixels, const Canvas *canvas, ArtRect place) {
    for (int y = 0; y < place.height; y++) {
        uint8_t *out = pixels + 4 * ((size_t)(place.y + y) * ART_ATLAS_WIDTH + place.x);
        for (int x = 0; x < place.width; x++) {
            uint32_t colour = qs_art_palette[pixel_at(canvas, x, y)];
            for (int shift = 24; shift >= 0; shift -= 8) {
                *out++ = (uint8_t)(colour >> shift);
            }
        }
    }
}

uint32_t qs_art_atlas_height(void) {
    return qs_art_totals.atlas_height;
}

void qs_art_render_atlas(uint8_t *pixels) {
    memset(pixels, 0, (size_t)4 * ART_ATLAS_WIDTH * qs_art_totals.atlas_height);
    for (uint32_t i = 0; i < qs_art_totals.pictures; i++) {
        const ArtPicture *picture = &qs_art_pictures[i];
        for (uint32_t frame = 0; !picture->is_alias && frame < art_frame_count(picture); frame++) {
            Canvas canvas;
            paint_frame(&canvas, picture, (int)frame);
            copy_to_atlas(pixels, &canvas, qs_art_frame(picture, frame));
        }
    }
}
