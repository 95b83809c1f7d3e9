// Lines of text. Each run is in the first font that has all of its characters: the game's own, the
// built-in one, then a built-in one that covers more scripts.
#pragma once

#include "app/game.h"
#include "base/index_map.h"
#include "view/view.h"

#include <SDL.h>
#include <SDL_ttf.h>

typedef enum Face { FACE_OWN, FACE_PLAIN, FACE_BOLD, FACE_WIDE, FACE_COUNT } Face;

typedef struct SizedFont {
    Face face;
    int size;
    TTF_Font *font; // NULL if it can't be read
} SizedFont;

// In white.
typedef struct Lettering {
    SDL_Texture *texture; // or NULL
    SDL_Rect place;
} Lettering;

typedef struct Fonts {
    Slice files[FACE_COUNT];
    LIST(SizedFont) sized;
    LIST(Lettering) lines; // as if their baselines started at 0, 0
    IndexMap lines_by_hash;
    bool has_complained; // of letters that no font has
} Fonts;

void open_fonts(Fonts *fonts, Arena *arena, const Game *game);
void close_fonts(Fonts *fonts);

int measure_text(Fonts *fonts, Slice text, int size, bool bold);

// The texture lasts until the next call.
Lettering letter_text(Fonts *fonts, SDL_Renderer *renderer, const Draw *draw);
