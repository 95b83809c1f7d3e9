// Which frame of a picture to show, and where it is in the atlas.
#include "art/data.h"
#include "base/hash.h"

enum { TICKS_PER_POSE = 7 };

ArtRect qs_art_frame(const ArtPicture *picture, uint32_t frame) {
    int column = frame < art_frame_count(picture) ? (int)frame : 0;
    return (ArtRect){picture->x + column * picture->width, picture->y, picture->width,
                     picture->height};
}

uint32_t qs_art_walk_frame(ArtFacing facing, bool moving, uint64_t ticks) {
    static const uint8_t stride[] = {1, 0, 2, 0};
    return facing * ART_POSES + (moving ? stride[ticks / TICKS_PER_POSE % COUNT_OF(stride)] : 0);
}

bool qs_art_joins(const ArtPicture *picture, const ArtPicture *neighbour) {
    bool same = neighbour && neighbour->steps == picture->steps;
    if (same || picture->aloof) {
        return same;
    }
    // Ground has an edge only against other ground: it runs on under walls and things.
    if (picture->kind == ART_GROUND && (!neighbour || neighbour->kind != ART_GROUND)) {
        return true;
    }
    return neighbour && neighbour->kind == ART_WALL;
}

uint32_t qs_art_tile_frame(const ArtPicture *picture, int column, int row, unsigned joined_sides,
                           uint64_t ticks) {
    if (art_walks(picture)) {
        return 0;
    }
    uint64_t turn = (uint32_t)hash_add((uint32_t)column, (uint32_t)row);
    if (picture->animated) {
        turn += ticks / ART_TICKS_PER_FRAME;
    }
    uint32_t variation = (uint32_t)(turn % picture->variations);
    return picture->joined ? variation * ART_JOININGS + joined_sides % ART_JOININGS : variation;
}
