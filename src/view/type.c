// Text: measuring it, cutting it into lines and painting it.
#include "view/paint.h"

enum { MOST_WIDTHS_KEPT = 50000, LONGEST_WORD = 400, MOST_LINES_EVENED = 4 };

Font qs_font(const Canvas *canvas, FontSize size, bool bold, uint32_t colour) {
    return (Font){(int)((float)MAX((int)size * (int)canvas->unit / 2, 9) * canvas->zoom), bold,
                  colour};
}

float qs_text_width(Canvas *canvas, Slice text, Font font) {
    if (text.length == 0) {
        return 0;
    }
    uint64_t key = qs_hash_bytes((uint64_t)font.size * 2 + font.bold, text);
    uint32_t width = index_map_get(&canvas->widths, key);
    if (width == NONE) {
        const ViewHost *host = canvas->host;
        width = (uint32_t)(16 * host->measure(host->context, text.data, text.length, font.size,
                                              font.bold));
        if (canvas->widths.entries.count >= MOST_WIDTHS_KEPT) {
            qs_index_map_clear(&canvas->widths);
        }
        qs_index_map_put(&canvas->widths, &canvas->arena.parent, key, width);
    }
    return ceilf((float)width / 16);
}

static const char *after_character(const char *at) {
    do {
        at++;
    } while (is_continuation_byte(*at));
    return at;
}

// Chinese and Japanese have no spaces, and a line may end at any of their characters.
static bool is_ideograph(const char *at) {
    return (unsigned char)*at >= 0xE3 && (unsigned char)*at <= 0xE9;
}

static bool is_closing_mark(const char *at) {
    static const char *const marks[] = {"、", "。", "」", "』", "！", "？", "，"};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (strncmp(at, marks[i], 3) == 0) {
            return true;
        }
    }
    return false;
}

static bool ends_line(char c) {
    return c == '\0' || c == '\n';
}

// The next place at which a line may end.
static const char *next_break(const char *start) {
    const char *at = start + strspn(start, " ");
    while (!ends_line(*at) && *at != ' ' && at - start < LONGEST_WORD) {
        bool was_ideograph = is_ideograph(at);
        at = after_character(at);
        if ((was_ideograph || is_ideograph(at)) && !is_closing_mark(at)) {
            break;
        }
    }
    return at;
}

// As much as fits, going by `next`; nothing if the first step is too wide.
static const char *longest_fit(Canvas *canvas, const char *start, Font font, float width,
                               const char *next(const char *)) {
    const char *end = start;
    while (!ends_line(*end) &&
           qs_text_width(canvas, slice_between(start, next(end)), font) <= width) {
        end = next(end);
    }
    return end;
}

Paragraph qs_wrap(Canvas *canvas, const char *text, Font font, float width) {
    Paragraph paragraph = {.font = font};
    for (const char *at = text; at && *at;) {
        const char *end = longest_fit(canvas, at, font, width, next_break);
        if (end == at && !ends_line(*at)) {
            end = longest_fit(canvas, at, font, width, after_character);
            end = end == at ? after_character(at) : end;
            paragraph.splits_word = true;
        }
        Slice line = slice_between(at, end);
        line.length -= line.length > 0 && end[-1] == '\r';
        ARENA_PUSH(&canvas->arena, paragraph.lines, line);
        paragraph.width = MAX(paragraph.width, qs_text_width(canvas, line, font));
        at = end + strspn(end, " ");
        at += *at == '\n';
    }
    paragraph.height = (float)paragraph.lines.count * line_height(font);
    return paragraph;
}

Paragraph qs_wrap_evenly(Canvas *canvas, const char *text, Font font, float width) {
    Paragraph best = qs_wrap(canvas, text, font, width);
    while (best.lines.count > 1 && best.lines.count <= MOST_LINES_EVENED) {
        Paragraph narrower = qs_wrap(canvas, text, font, best.width - 1);
        if (narrower.lines.count > best.lines.count || narrower.splits_word ||
            narrower.width >= best.width) {
            break;
        }
        best = narrower;
    }
    return best;
}

Paragraph qs_wrap_to_fit(Canvas *canvas, const char *text, Font font, Vector size) {
    int least = (int)ceilf((float)font.size / canvas->zoom);
    Paragraph paragraph = qs_wrap(canvas, text, font, size.x);
    while (font.size > least && (paragraph.splits_word || paragraph.height > size.y)) {
        font.size = MAX(font.size * 9 / 10, least);
        paragraph = qs_wrap(canvas, text, font, size.x);
    }
    return paragraph;
}

void qs_paint_text(Canvas *canvas, Slice text, Font font, Vector at, Align align) {
    float size = (float)font.size;
    if (text.length == 0 || at.y < -size || at.y > canvas->screen.height + size) {
        return;
    }
    float width = qs_text_width(canvas, text, font);
    Box box = {floorf(at.x - width * (float)align / 2), floorf(at.y + size * 0.36F), width, size};
    Draw draw = shape_of(DRAW_TEXT, box, font.colour);
    draw.text = qs_copy_text(&canvas->arena, text);
    draw.size = font.size;
    draw.bold = font.bold;
    qs_paint(canvas, draw);
}

void qs_paint_paragraph(Canvas *canvas, const Paragraph *paragraph, Box box, Align align) {
    for (uint32_t i = 0; i < paragraph->lines.count; i++) {
        Vector at = {box.x + box.width * (float)align / 2,
                     box.y + ((float)i + 0.5F) * line_height(paragraph->font)};
        qs_paint_text(canvas, paragraph->lines.items[i], paragraph->font, at, align);
    }
}

void qs_paint_label(Canvas *canvas, const char *text, Font font, Vector at, Align align) {
    static const Vector around[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, 2}};
    float edge = MAX(floorf((float)font.size / 16), 1);
    Font dark = {font.size, font.bold, faded(COLOUR_INK, (float)(font.colour & 0xFF) / 255)};
    for (size_t i = 0; i < COUNT_OF(around); i++) {
        qs_paint_text(canvas, slice_of(text), dark,
                      (Vector){at.x + around[i].x * edge, at.y + around[i].y * edge}, align);
    }
    qs_paint_text(canvas, slice_of(text), font, at, align);
}
