// A picture of a trap: a whole level with marks on it, under a title and over a legend and a
// caption. A level that is too large to make out also gets a close-up of where the trap is.
#pragma once

#include "image/geometry.h"
#include "view/view.h"

// No picture is wider or taller.
enum { TRAP_PICTURE_SIDE = 2304 };

typedef struct TileSpan {
    const TilePoint *items;
    uint32_t count;
} TileSpan;

// Any may be empty.
typedef struct TrapMarks {
    TileSpan route;        // a line with arrows, from a dot to a square
    TileSpan culprits;     // ringed
    TileSpan out_of_reach; // shaded
    TileSpan dead_tiles;   // crossed
} TrapMarks;

typedef struct TrapPictureDef {
    const char *title;
    const char *caption;
    TrapMarks marks;
} TrapPictureDef;

typedef struct TrapPicture {
    Frame frame; // valid until the next call of the view
    int width, height;
} TrapPicture;

// Of the level that the view's play is in. It is drawn by day, however dark it is in play.
TrapPicture qs_view_trap_picture(View *view, const TrapPictureDef *def);
