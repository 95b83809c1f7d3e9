// The built-in pictures and sounds, made from the text files in art/. Everything here is constant
// and lives for ever. Names match whatever their case, spaces, underscores and hyphens.
#pragma once

#include "base/text.h"

enum {
    ART_TILE = 16, // pixels along a tile's side
    ART_ATLAS_WIDTH = 1024,
    ART_PANEL_BORDER = 6, // the pixels at each edge of a panel that must not be stretched
    ART_TICKS_PER_FRAME = 10,
    ART_SAMPLE_RATE = 22050,
};

typedef enum ArtKind {
    ART_THING,  // stands on the ground, with its bottom centre at its tile's bottom centre
    ART_GROUND, // fills its tile
    ART_WALL,   // fills its tile, and shows its face where no wall is south of it
    ART_PERSON, // stands like a thing, and has the frames of qs_art_walk_frame
    ART_ANIMAL, // the same
    ART_ICON,   // an item or a symbol, centred in its frame
    ART_PANEL,  // to be cut in nine and stretched
} ArtKind;

typedef enum ArtFacing { ART_DOWN, ART_UP, ART_RIGHT, ART_LEFT } ArtFacing;
typedef enum ArtSide { ART_NORTH = 1, ART_EAST = 2, ART_SOUTH = 4, ART_WEST = 8 } ArtSide;

enum {
    ART_POSES = 3, // for each facing: standing, and a step with either foot
    ART_FALLEN_FRAME = 4 * ART_POSES,
    ART_JOININGS = 16, // every set of sides
};

typedef struct ArtPicture {
    const char *name;
    uint16_t x, y;         // of frame 0 in the atlas; the other frames follow to its right
    uint16_t steps;        // how it is painted: an offset in qs_art_steps
    uint8_t width, height; // of one frame
    uint8_t kind;          // an ArtKind
    uint8_t variations;    // shown in turn if `animated`, and otherwise picked by place
    uint8_t surface;       // how far above its bottom edge the centre of an item on it goes, or 0
    bool animated : 1;
    bool joined : 1;   // each variation has a frame for each set of sides that a neighbour joins
    bool aloof : 1;    // joins only more of itself
    bool is_alias : 1; // another name for the picture before it
} ArtPicture;

typedef struct ArtRect {
    int x, y, width, height;
} ArtRect;

uint32_t qs_art_count(void);
const ArtPicture *qs_art_picture(uint32_t index);

// NULL if there is none.
const ArtPicture *qs_art_find(Slice name);

// The picture that the last known words of a name suggest, or NULL: `Rusty Old Keys` gives `key`,
// and `FineSteelSword` gives `steel_sword`.
const ArtPicture *qs_art_guess(Slice name);

static inline bool art_walks(const ArtPicture *picture) {
    return picture->kind == ART_PERSON || picture->kind == ART_ANIMAL;
}

static inline uint32_t art_frame_count(const ArtPicture *picture) {
    if (art_walks(picture)) {
        return ART_FALLEN_FRAME + 1;
    }
    return picture->variations * (picture->joined ? ART_JOININGS : 1);
}

// Where a frame is in the atlas. A frame that the picture lacks gives frame 0.
ArtRect qs_art_frame(const ArtPicture *picture, uint32_t frame);

// For a picture that walks. `ticks` is any running count of sixtieths of a second.
uint32_t qs_art_walk_frame(ArtFacing facing, bool moving, uint64_t ticks);

// Whether a tile runs on into its neighbour, which is NULL if outside the map or not built in.
bool qs_art_joins(const ArtPicture *picture, const ArtPicture *neighbour);

// The frame to show on a tile, for a picture that doesn't walk. `joined_sides` holds each ArtSide
// for which qs_art_joins is true.
uint32_t qs_art_tile_frame(const ArtPicture *picture, int column, int row, unsigned joined_sides,
                           uint64_t ticks);

uint32_t qs_art_atlas_height(void);

// Fills ART_ATLAS_WIDTH * qs_art_atlas_height() pixels, each the four bytes R, G, B and A.
void qs_art_render_atlas(uint8_t *pixels);

typedef struct ArtSound {
    const char *name;
    uint32_t sample_count;
    uint16_t first_voice, voice_count; // in qs_art_voices
} ArtSound;

uint32_t qs_art_sound_count(void);
const ArtSound *qs_art_sound(uint32_t index);

// NULL if there is none.
const ArtSound *qs_art_find_sound(Slice name);

// Fills sound->sample_count samples of one channel at ART_SAMPLE_RATE.
void qs_art_render_sound(const ArtSound *sound, int16_t *samples);
