// A view that is painted in memory, with no display, and kept as a PNG file.
#pragma once

#include "app/window/painter.h"

// It must stay where it is.
typedef struct Offscreen {
    SDL_Surface *pixels;
    Painter painter;
    View *view;
} Offscreen;

// The view shows a copy of the play. No picture may be larger than this.
void open_offscreen(Offscreen *offscreen, const Game *game, const qs_Play *play, int width,
                    int height);
void close_offscreen(Offscreen *offscreen);

// Paints the frame, and writes so much of its top left. False after complaining.
bool write_png(Offscreen *offscreen, const Frame *frame, int width, int height, const char *path);
