// The tables that tools/pack_art.c makes from art/.
#pragma once

#include "art/art.h"

enum {
    ART_MAX_SIDE = 48,
    ART_COLOURS = 128, // a colour is its letter in the palette, and 0 is clear
    ART_RUN = 128,     // in a grid, the byte ART_RUN + n repeats the pixel before it n times
    ART_DRAWN_POSES = 3 * ART_POSES, // facing down, up and right; the rest are made from those
};

// A picture is painted by a row of steps. Each is an ArtStep, then its pairs of colours to swap,
// then the bytes named here.
typedef enum ArtAction {
    ART_END,     // only this byte
    ART_OUTLINE, // only this byte
    ART_BOX,     // width, height, colour
    ART_USE,     // width, height, variations, and the offset of other steps (low byte first)
    ART_GRID,    // width, height, variations, and the pixels of each variation in turn
} ArtAction;

enum { ART_ACTION_BITS = 7, ART_MIRROR_BIT = 8, ART_SWAP_SHIFT = 4, ART_MAX_SWAPS = 15 };
enum { ART_ONCE = 0, ART_REPEAT = 255 };

// Stored as five bytes: the action with `mirror` and `swap_count`, and then one for each other
// member.
typedef struct ArtStep {
    bool mirror;
    uint8_t swap_count;
    int8_t x, y;
    uint8_t copies; // ART_ONCE, ART_REPEAT, or how many to scatter
    uint8_t sides;  // the low half must be joined, and the high half must not be
} ArtStep;

typedef enum ArtWave { ART_SINE, ART_TRIANGLE, ART_SQUARE, ART_NOISE } ArtWave;

typedef struct ArtVoice {
    uint16_t start, length; // in milliseconds
    uint16_t from_hertz, to_hertz;
    uint8_t wave;
    uint8_t volume; // in hundredths
} ArtVoice;

static inline uint32_t art_samples_in(uint32_t milliseconds) {
    return milliseconds * ART_SAMPLE_RATE / 1000;
}

typedef struct ArtTotals {
    uint32_t pictures, sounds, atlas_height;
} ArtTotals;

extern const ArtTotals qs_art_totals;
extern const uint32_t qs_art_palette[ART_COLOURS]; // 0xRRGGBBAA
extern const uint8_t qs_art_steps[];
extern const ArtPicture qs_art_pictures[];
extern const ArtVoice qs_art_voices[];
extern const ArtSound qs_art_sounds[];
