// The marks of a trap, and their legend. Each has a shape of its own, so none relies on its colour.
// web/editor/level/trap.ts draws the same on the editor's board.
#pragma once

#include "view/level/stage.h"
#include "view/trap/picture.h"

// Some of a level's tiles, drawn from the top left of the canvas.
typedef struct Sheet {
    Canvas *canvas;
    TileRange tiles;
    Vector tile;  // a tile's size, which may be less than a pixel
    bool is_plan; // too small for pictures: it shows only walls and marks
} Sheet;

static inline int columns_in(TileRange tiles) {
    return tiles.high.x - tiles.low.x + 1;
}

static inline int rows_in(TileRange tiles) {
    return tiles.high.y - tiles.low.y + 1;
}

// All but the culprits. They go under the figures, which stay in plain sight.
void qs_mark_ground(const Sheet *sheet, const TrapMarks *marks);

// Tiles that touch, as those of an area do, share one line: a ring each would be a tangle.
void qs_ring_tiles(const Sheet *sheet, TileSpan tiles);

// A frame just inside the box, with a dark edge.
void qs_paint_outline(Canvas *canvas, Box box, float thickness, uint32_t colour);

// Names only the marks that there are, in as many rows as it takes. Gives the y under them.
float qs_draw_legend(Canvas *canvas, const TrapMarks *marks, Vector corner, float width);
