// Drawing a page: a panel with its title, rows that scroll, and a last row that stays in sight.
#include "view/state.h"

// In the canvas's units.
enum { PADDING = 10, GAP = 2, MARGIN = 6 };

static uint32_t row_end(const Page *page, uint32_t first) {
    do {
        first++;
    } while (first < page->count && page->items[first].is_beside);
    return first;
}

// A row's items share it equally, but for a small button at the end of a large one.
static float share_of(const Page *page, uint32_t first, uint32_t item) {
    uint32_t count = row_end(page, first) - first;
    if (count == 2 && !page->items[first].is_minor && page->items[first + 1].is_minor) {
        return item == first ? 0.74F : 0.26F;
    }
    return 1 / (float)count;
}

// Places some rows from y = 0 down, and gives their height.
static float place_rows(View *view, uint32_t first, uint32_t end, float x, float width) {
    const Page *page = &view->pages.page;
    Box *boxes = view->pages.boxes.items;
    float gap = GAP * view->canvas.unit;
    float y = 0;
    for (uint32_t row = first; row < end; row = row_end(page, row)) {
        bool is_prose = page->items[row].kind < PAGE_BUTTON && row_end(page, row) == row + 1;
        float height = 0;
        float used = 0;
        for (uint32_t i = row; i < row_end(page, row); i++) {
            float share = share_of(page, row, i) * (width + gap);
            boxes[i] = (Box){x + floorf(used), y, floorf(used + share) - floorf(used) - gap, 0};
            height = MAX(height, ceilf(qs_lay_out_item(view, i, boxes[i])));
            used += share;
        }
        for (uint32_t i = row; i < row_end(page, row); i++) {
            boxes[i].height = height;
        }
        bool is_spaced = is_prose && page->items[row].kind != PAGE_HEADING;
        y += height + (is_spaced ? 2 * gap : gap);
    }
    return y;
}

static void paint_rows(View *view, uint32_t first, uint32_t end, float top, Box window) {
    for (uint32_t i = first; i < end; i++) {
        Box *box = &view->pages.boxes.items[i];
        box->y += top;
        if (boxes_meet(*box, window)) {
            qs_lay_out_item(view, i, *box);
        }
    }
}

static void paint_scrollbar(View *view, float scroll) {
    Canvas *canvas = &view->canvas;
    const Pages *pages = &view->pages;
    Box window = pages->window;
    Box track = {window.x + window.width + 2 * canvas->unit, window.y, 2 * canvas->unit,
                 window.height};
    float length =
        MAX(window.height * window.height / (window.height + pages->most_scroll), 6 * canvas->unit);
    qs_paint_fill(canvas, track, faded(COLOUR_FADED, 0.25F));
    track.y += floorf((window.height - length) * scroll / pages->most_scroll);
    track.height = length;
    qs_paint_fill(canvas, track, pages->page.look == LOOK_BOOK ? COLOUR_DARK_RED : COLOUR_GOLD);
}

// A game's name, large, above its menu. Gives where it ends.
static float paint_game_title(Canvas *canvas, const char *title) {
    float unit = canvas->unit;
    Box room = inset(canvas->screen, 2 * MARGIN * unit, floorf(canvas->screen.height * 0.07F));
    Paragraph name = {0};
    for (FontSize size = GIANT; size >= LARGE; size -= 8) {
        name = qs_wrap(canvas, title, qs_font(canvas, size, true, COLOUR_INK), room.width);
        if (name.height < canvas->screen.height * 0.24F) {
            break;
        }
    }
    static const Vector edges[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1},
                                   {1, 1},   {-1, 2}, {0, 2},  {1, 2},  {0, 1}, {0, 0}};
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        size_t left = COUNT_OF(edges) - i;
        name.font.colour = left == 1 ? COLOUR_PALE_GOLD : left == 2 ? 0xC07F28FFU : COLOUR_INK;
        Box box = {room.x + edges[i].x * unit, room.y + edges[i].y * unit, room.width, 0};
        qs_paint_paragraph(canvas, &name, box, ALIGN_CENTRE);
    }
    return room.y + name.height;
}

// The part of the screen that the panel may fill.
static Box room_for(View *view) {
    static const float widths[] = {[LOOK_TITLE] = 150,
                                   [LOOK_STORY] = 290,
                                   [LOOK_DIALOGUE] = 290,
                                   [LOOK_MENU] = 190,
                                   [LOOK_BOOK] = 340};
    Canvas *canvas = &view->canvas;
    const Page *page = &view->pages.page;
    float width = widths[page->look];
    for (uint32_t row = 0; row < page->count && page->look == LOOK_MENU; row = row_end(page, row)) {
        width = MAX(width, MIN(80 + 55 * (float)(row_end(page, row) - row), 290));
    }
    Box room = inset(canvas->screen, 0, MARGIN * canvas->unit);
    room = inset(room, floorf(MAX((room.width - width * canvas->unit) / 2, 2 * canvas->unit)), 0);
    if (page->look == LOOK_TITLE) {
        float below = paint_game_title(canvas, page->title) + 4 * canvas->unit - room.y;
        room = (Box){room.x, room.y + below, room.width, room.height - below};
    }
    return room;
}

static void choose_pinned_rows(Pages *pages) {
    const Page *page = &pages->page;
    pages->first_scrolling = page->look == LOOK_BOOK ? row_end(page, 0) : 0;
    uint32_t last = 0;
    for (uint32_t row = 0; row < page->count; row = row_end(page, row)) {
        last = row;
    }
    bool is_pinned = last >= pages->first_scrolling && page->items[last].is_minor;
    pages->first_pinned = is_pinned ? last : page->count;
}

void qs_draw_page(View *view) {
    static const float heights[] = {[LOOK_TITLE] = 0.2F,
                                    [LOOK_STORY] = 0.3F,
                                    [LOOK_DIALOGUE] = 1,
                                    [LOOK_MENU] = 0.45F,
                                    [LOOK_BOOK] = 0.5F};
    Canvas *canvas = &view->canvas;
    Pages *pages = &view->pages;
    const Page *page = &pages->page;
    float unit = canvas->unit;
    if (page->count == 0 || !LIST_RESERVE(&view->allocator, pages->boxes, page->count)) {
        return;
    }
    pages->boxes.count = page->count;
    pages->drawn_visit = page->visit;
    if (page->look == LOOK_MENU || page->look == LOOK_BOOK ||
        (page->look == LOOK_STORY && shown_world(view))) {
        qs_paint_fill(canvas, canvas->screen, faded(COLOUR_NIGHT, 0.55F));
    }
    Box panel = room_for(view);
    Box inner = inset(panel, PADDING * unit, 0);
    bool has_title = page->look != LOOK_TITLE && page->look != LOOK_BOOK;
    Paragraph title =
        qs_wrap(canvas, has_title ? page->title : "",
                qs_font(canvas, page->look == LOOK_DIALOGUE ? BODY + 2 : LARGE, true, COLOUR_GOLD),
                inner.width);
    choose_pinned_rows(pages);
    float head = title.height + (title.height > 0 ? GAP * unit : 0);
    float tabs = place_rows(view, 0, pages->first_scrolling, inner.x, inner.width);
    float body =
        place_rows(view, pages->first_scrolling, pages->first_pinned, inner.x, inner.width);
    float foot = place_rows(view, pages->first_pinned, page->count, inner.x, inner.width);
    float fixed = head + tabs + (foot > 0 ? foot + GAP * unit : 0) + (2 * PADDING - 5) * unit;
    float height = MIN(page->look == LOOK_BOOK ? 320 * unit : fixed + body, panel.height);
    panel.y += floorf((panel.height - height) * heights[page->look]);
    panel.height = height;

    qs_paint_rounded(canvas, (Box){panel.x + unit, panel.y + 3 * unit, panel.width, panel.height},
                     2 * unit, faded(COLOUR_NIGHT, 0.4F));
    qs_paint_panel(canvas, page->look == LOOK_BOOK ? "page" : "panel", panel, unit, 1);
    inner.y = panel.y + (PADDING - 2) * unit;
    qs_paint_paragraph(canvas, &title, inner, page->look == LOOK_MENU ? ALIGN_CENTRE : ALIGN_LEFT);
    pages->window = (Box){inner.x, inner.y + head + tabs, inner.width, MAX(height - fixed, unit)};
    pages->most_scroll = MAX(body - pages->window.height - GAP * unit, 0);
    Screen *screen = qs_top_screen(view);
    screen->scroll = clamp(screen->scroll, 0, pages->most_scroll);

    paint_rows(view, 0, pages->first_scrolling, inner.y + head, canvas->screen);
    paint_rows(view, pages->first_pinned, page->count,
               pages->window.y + pages->window.height + GAP * unit, canvas->screen);
    qs_paint_clip(canvas, pages->window);
    paint_rows(view, pages->first_scrolling, pages->first_pinned,
               pages->window.y - floorf(screen->scroll), pages->window);
    qs_paint_clip(canvas, canvas->screen);
    if (pages->most_scroll > 0) {
        paint_scrollbar(view, screen->scroll);
    }
}
