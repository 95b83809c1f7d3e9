// Lays a sheet out on the whole screen.
#pragma once

#include "app/terminal/sheet.h"

// How the player has moved about a sheet.
typedef struct Position {
    uint32_t selected;
    int text_scroll; // rows; drawing keeps this and the next in range
    int menu_scroll;
    bool is_typing;
    Buffer typed;
    // Set by drawing:
    int text_rows;
    bool has_more_text;
} Position;

void draw_sheet(Sitting *sitting, const Sheet *sheet, Position *position);
