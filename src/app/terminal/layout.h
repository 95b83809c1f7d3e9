// Lays a page out on the whole screen.
#pragma once

#include "app/terminal/page.h"

// How the player has moved about a page.
typedef struct View {
    uint32_t selected;
    int text_scroll; // rows; drawing keeps this and the next in range
    int menu_scroll;
    bool is_typing;
    Buffer typed;
    // Set by drawing:
    int text_rows;
    bool has_more_text;
} View;

void draw_page(Session *session, const Page *page, View *view);
