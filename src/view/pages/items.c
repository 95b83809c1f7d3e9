// Measuring and painting one item of a page.
#include "view/state.h"

// In the canvas's units: room for most recipes' pictures, so that their texts line up.
enum { RECIPE_WIDTH = 100 };

// The colours of a page's text.
typedef struct Inks {
    uint32_t strong, plain, faint, accent, warning;
} Inks;

static const Inks on_wood = {COLOUR_CREAM, COLOUR_LINEN, COLOUR_FADED, COLOUR_GOLD, COLOUR_WARNING};
static const Inks on_paper = {COLOUR_INK, COLOUR_INK, COLOUR_OAK, COLOUR_DARK_RED, 0xBF3F3AFFU};

// An item's icons, and its two pieces of text, one above the other.
typedef struct Content {
    const PageItem *item;
    Vector icons;
    bool is_stacked; // the icons go above the text, for want of room beside it
    Paragraph upper, lower;
    float height;
} Content;

static float icon_pixel(const Canvas *canvas, const PageItem *item) {
    return item->kind == PAGE_BUTTON && !item->detail ? MAX(roundf(canvas->unit * 0.7F), 1)
                                                      : canvas->unit;
}

// Every icon gets about as much room, so that the text of one item starts under that of the last.
static float icon_room(const Canvas *canvas, const PageItem *item, uint32_t index) {
    float pixel = icon_pixel(canvas, item);
    return MAX(qs_icon_size(item->icons[index], pixel).x,
               (item->icon_count > 1 ? ART_TILE : 24) * pixel);
}

static Content measure(Canvas *canvas, const PageItem *item, float width, const char *upper,
                       Font upper_font, const char *lower, Font lower_font) {
    Content content = {.item = item};
    for (uint32_t i = 0; i < item->icon_count; i++) {
        Vector size = qs_icon_size(item->icons[i], icon_pixel(canvas, item));
        content.icons =
            (Vector){content.icons.x + icon_room(canvas, item, i), MAX(content.icons.y, size.y)};
    }
    if (item->icon_count > 1 && width > (1 + 2 * canvas->zoom) * RECIPE_WIDTH * canvas->unit) {
        content.icons.x = MAX(content.icons.x, RECIPE_WIDTH * canvas->unit);
    }
    content.icons.x += item->icon_count ? 3 * canvas->unit : 0;
    content.is_stacked = item->icon_count > 1 && content.icons.x * canvas->zoom > width * 0.45F;
    width -= content.is_stacked ? 0 : content.icons.x;
    content.upper = qs_wrap_to_fit(canvas, upper, upper_font, (Vector){width, INFINITY});
    content.lower = qs_wrap_to_fit(canvas, lower, lower_font, (Vector){width, INFINITY});
    float text = content.upper.height + content.lower.height;
    content.height = content.is_stacked ? text + content.icons.y : MAX(text, content.icons.y);
    return content;
}

static void paint(Canvas *canvas, const Content *content, Box box, Align align) {
    const PageItem *item = content->item;
    if (box.height <= 0) {
        return;
    }
    float text_height = content->upper.height + content->lower.height;
    Box text = {box.x, box.y, MAX(content->upper.width, content->lower.width), text_height};
    box.x += floorf((box.width - text.width - (content->is_stacked ? 0 : content->icons.x)) *
                    (float)align / 2);
    Vector at = {box.x, box.y + (content->is_stacked ? content->icons.y : box.height) / 2};
    for (uint32_t i = 0; i < item->icon_count; i++) {
        float width = icon_room(canvas, item, i);
        qs_paint_icon(canvas, item->icons[i], (Vector){at.x + width / 2, at.y},
                      icon_pixel(canvas, item), item->is_disabled ? 0.5F : 1);
        at.x += width;
    }
    text.x = box.x + (content->is_stacked ? 0 : content->icons.x);
    text.y += content->is_stacked ? content->icons.y : floorf((box.height - text_height) / 2);
    qs_paint_paragraph(canvas, &content->upper, text, align);
    text.y += content->upper.height;
    qs_paint_paragraph(canvas, &content->lower, text, align);
}

static float lay_out_button(View *view, const PageItem *item, Box box, bool is_focused) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    PageLook look = view->pages.page.look;
    bool is_lit = is_focused && !(look == LOOK_BOOK && item->value);
    uint32_t colour = is_lit ? COLOUR_INK : item->is_disabled ? 0xD2C0A6FFU : COLOUR_CREAM;
    float margin = (box.width < 45 * unit * canvas->zoom ? 1.5F : 6) * unit;
    Content content =
        measure(canvas, item, box.width - 2 * margin, item->text,
                qs_font(canvas, item->is_minor ? SMALL + 1 : BODY, true, colour), item->detail,
                qs_font(canvas, SMALL, false, is_lit ? COLOUR_INK : COLOUR_LINEN));
    if (box.height > 0) {
        if (item->value && look == LOOK_BOOK) {
            qs_paint_rounded(canvas, box, unit, is_focused ? COLOUR_GOLD : COLOUR_INK);
            qs_paint_rounded(canvas, inset(box, unit, unit), unit, 0xBF3F3AFFU);
        } else {
            qs_paint_panel(canvas, is_lit ? "button_lit" : "button", box, unit,
                           item->is_disabled ? 0.4F : 1);
        }
        bool is_option = !item->is_minor && (look == LOOK_STORY || look == LOOK_DIALOGUE);
        Box inside = {box.x + margin, box.y, box.width - 2 * margin, box.height - 1.5F * unit};
        paint(canvas, &content, inside,
              is_option || item->icon_count || (item->detail && look != LOOK_TITLE) ? ALIGN_LEFT
                                                                                    : ALIGN_CENTRE);
    }
    return content.height + (item->icon_count ? 5 : 7) * unit;
}

static float lay_out_field(View *view, const PageItem *item, Box box, bool is_focused) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    Font font = qs_font(canvas, BODY, true, COLOUR_INK);
    if (box.height > 0) {
        qs_paint_rounded(canvas, box, unit, is_focused ? COLOUR_GOLD : COLOUR_OAK);
        qs_paint_fill(canvas, inset(box, unit, unit), COLOUR_CREAM);
        Slice text = slice_of(item->detail);
        while (text.length > 0 && (is_continuation_byte(text.data[0]) ||
                                   qs_text_width(canvas, text, font) > box.width - 12 * unit)) {
            text = slice_from(text, 1);
        }
        Vector at = {box.x + 5 * unit, middle_of(box).y};
        qs_paint_fill(canvas,
                      (Box){at.x + qs_text_width(canvas, text, font),
                            at.y - 4 * unit * canvas->zoom, ceilf(unit / 2),
                            8 * unit * canvas->zoom},
                      COLOUR_DARK_RED);
        font.colour = text.length ? COLOUR_INK : COLOUR_FADED;
        at.x += text.length ? 0 : 2 * unit;
        qs_paint_text(canvas, text.length ? text : slice_of(item->text), font, at, ALIGN_LEFT);
    }
    return (9 + 9 * canvas->zoom) * unit;
}

static float lay_out_slider(View *view, const PageItem *item, Box box, bool is_focused) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    Box track = slider_track(box);
    Paragraph label = qs_wrap_to_fit(
        canvas, item->text, qs_font(canvas, BODY, true, is_focused ? COLOUR_INK : COLOUR_CREAM),
        (Vector){track.x - box.x - 9 * unit, INFINITY});
    if (box.height > 0) {
        float y = floorf(middle_of(box).y - unit);
        qs_paint_panel(canvas, is_focused ? "button_lit" : "button", box, unit, 1);
        qs_paint_paragraph(canvas, &label, (Box){box.x + 6 * unit, y - label.height / 2, 0, 0},
                           ALIGN_LEFT);
        qs_paint_bar(canvas, (Box){track.x, y - 2 * unit, track.width, 4 * unit}, unit,
                     (float)item->value / 100, COLOUR_GREEN);
        Box knob = box_around((Vector){track.x + track.width * (float)item->value / 100, y},
                              6 * unit, 10 * unit);
        qs_paint_rounded(canvas, knob, unit, COLOUR_INK);
        qs_paint_fill(canvas, inset(knob, unit, unit), COLOUR_CREAM);
    }
    return MAX(17 * unit, label.height + 7 * unit);
}

static float lay_out_heading(Canvas *canvas, const PageItem *item, Box box, const Inks *inks) {
    float unit = canvas->unit;
    Font font = qs_font(canvas, item->icon_count ? LARGE - 2 : SMALL + 1, true, inks->accent);
    Content content = measure(canvas, item, box.width, item->text, font, item->detail,
                              qs_font(canvas, SMALL, false, inks->faint));
    float used = content.icons.x + MAX(content.upper.width, content.lower.width) + 4 * unit;
    if (box.height > 0) {
        box = (Box){box.x, box.y + 2 * unit, box.width, box.height - 2 * unit};
        paint(canvas, &content, box, ALIGN_LEFT);
        qs_paint_fill(
            canvas,
            (Box){box.x + used, floorf(middle_of(box).y), box.width - used, ceilf(unit / 2)},
            faded(inks->faint, 0.45F));
    }
    return content.height + 2 * unit;
}

float qs_lay_out_item(View *view, uint32_t index, Box box) {
    Canvas *canvas = &view->canvas;
    const Page *page = &view->pages.page;
    const PageItem *item = &page->items[index];
    const Inks *inks = page->look == LOOK_BOOK ? &on_paper : &on_wood;
    Font font = qs_font(canvas, page->look == LOOK_BOOK ? BODY - 1 : BODY, false, inks->plain);
    float indent = 0;
    switch (item->kind) {
    case PAGE_BUTTON:
        return lay_out_button(view, item, box, index == page->focus);
    case PAGE_FIELD:
        return lay_out_field(view, item, box, index == page->focus);
    case PAGE_SLIDER:
        return lay_out_slider(view, item, box, index == page->focus);
    case PAGE_HEADING:
        return lay_out_heading(canvas, item, box, inks);
    case PAGE_MESSAGE:
    case PAGE_WARNING:
        indent = 5 * canvas->unit;
        font.colour = item->kind == PAGE_WARNING ? inks->warning : COLOUR_PALE_GOLD;
        qs_paint_fill(canvas, (Box){box.x, box.y, canvas->unit, box.height},
                      faded(font.colour, 0.7F));
        break;
    case PAGE_NOTE:
        font = qs_font(canvas, SMALL + 1, false, inks->faint);
        break;
    case PAGE_TEXT:
        break;
    }
    bool is_cell = item->is_beside;
    bool is_centred = is_cell || (page->look == LOOK_TITLE && indent == 0);
    Box inside = {box.x + indent, box.y, box.width - indent, box.height};
    Font bold = {font.size, true, page->look == LOOK_BOOK ? inks->strong : inks->accent};
    Content content = measure(canvas, item, inside.width, item->detail, bold, item->text, font);
    paint(canvas, &content, inside, is_centred ? ALIGN_CENTRE : ALIGN_LEFT);
    return content.height;
}
