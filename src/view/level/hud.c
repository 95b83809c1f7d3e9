// What is drawn over a level: health, purses, hints and the buttons in the corner.
#include "view/state.h"

#include "runtime/values.h"
#include "runtime/world/players.h"

// In the canvas's units.
enum { EDGE = 4, PLATE_HEIGHT = 16, MOST_HEARTS = 10, MOST_PURSES = 4 };

Box qs_draw_hints(Canvas *canvas, const Hint *hints, int count, Vector centre) {
    float unit = canvas->unit;
    Font key_font = qs_font(canvas, SMALL, true, COLOUR_INK);
    Font font = qs_font(canvas, SMALL + 1, true, COLOUR_CREAM);
    Box plate = {0};
    float x = 0;
    for (int is_painting = 0; is_painting < 2; is_painting++) {
        if (is_painting) {
            plate = box_around(centre, x + unit, 14 * unit);
            plate.x = clamp(plate.x, 0, canvas->screen.width - plate.width);
            qs_paint_rounded(canvas, plate, unit, COLOUR_PLATE);
        }
        x = plate.x + (hints[0].key ? 2 : 4) * unit;
        for (int i = 0; i < count; i++) {
            Slice key = slice_of(hints[i].key ? hints[i].key : "");
            Box cap = {x, plate.y + 2 * unit,
                       MAX(qs_text_width(canvas, key, key_font) + 5 * unit, 10 * unit), 10 * unit};
            x += key.length ? cap.width + (hints[i].text[0] ? 2.5F : 1) * unit : 0;
            if (is_painting && key.length) {
                qs_paint_rounded(canvas, cap, unit, COLOUR_FADED);
                cap.height -= unit;
                qs_paint_rounded(canvas, cap, unit, COLOUR_CREAM);
                qs_paint_text(canvas, key, key_font, middle_of(cap), ALIGN_CENTRE);
            }
            font.colour = key.length ? COLOUR_CREAM : COLOUR_GOLD;
            if (is_painting) {
                qs_paint_text(canvas, slice_of(hints[i].text), font,
                              (Vector){x, middle_of(plate).y}, ALIGN_LEFT);
            }
            if (hints[i].text[0]) {
                x += qs_text_width(canvas, slice_of(hints[i].text), font) +
                     (i + 1 < count ? 6 : 3) * unit;
            }
        }
    }
    return plate;
}

float qs_counter_width(Canvas *canvas, const char *text) {
    return qs_text_width(canvas, slice_of(text), qs_font(canvas, BODY, true, COLOUR_CREAM)) +
           22 * canvas->unit;
}

float qs_draw_counter(Canvas *canvas, Vector corner, Sprite icon, const char *text) {
    float unit = canvas->unit;
    Font font = qs_font(canvas, BODY, true, COLOUR_CREAM);
    Box plate = {corner.x, corner.y, qs_counter_width(canvas, text), PLATE_HEIGHT * unit};
    float y = middle_of(plate).y;
    qs_paint_rounded(canvas, plate, unit, COLOUR_PLATE);
    qs_paint_icon(canvas, icon, (Vector){plate.x + 9 * unit, y}, unit, 1);
    qs_paint_text(canvas, slice_of(text), font, (Vector){plate.x + 18 * unit, y}, ALIGN_LEFT);
    return plate.x + plate.width + 2 * unit;
}

// Gives the x after them.
static float draw_hearts(View *view, const World *world, Vector corner) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    uint32_t slot = world_find(world, FIRST_PLAYER_ID);
    Number health = slot == NONE ? 0 : world_number(world, slot, FIELD_HEALTH);
    Number full = slot == NONE ? 0 : qs_full_health(view, world, slot);
    if (full <= 0 || (health == full && qs_is_workshop(view))) {
        return corner.x;
    }
    if (full > MOST_HEARTS * QS_ONE) {
        return qs_draw_counter(canvas, corner, qs_built_in("heart", 0),
                               qs_copy_text(&canvas->arena, slice_of(qs_number_text(health).text)));
    }
    int count = (int)((full + QS_ONE - 1) / QS_ONE);
    Box plate = {corner.x, corner.y, (float)(count * 12 + 4) * unit, PLATE_HEIGHT * unit};
    qs_paint_rounded(canvas, plate, unit, COLOUR_PLATE);
    for (int i = 0; i < count; i++) {
        qs_paint_icon(canvas, qs_built_in(health > i * QS_ONE ? "heart" : "heart_empty", 0),
                      (Vector){plate.x + (float)(i * 12 + 8) * unit, middle_of(plate).y}, unit, 1);
    }
    return plate.x + plate.width + 2 * unit;
}

static bool is_picture_of(Look look, const char *name) {
    return look.art && look.art->steps == qs_art_find(slice_of(name))->steps;
}

// A variable is shown if it is named for coins, gems or keys, or as one of the game's own pictures.
static float draw_purses(View *view, Vector corner) {
    const Image *image = view->image;
    const WorkshopInfo *workshop = &image->info.workshop;
    for (uint32_t i = 0, shown = 0; i < MIN(image->count.variables, 64) && shown < MOST_PURSES;
         i++) {
        const char *name = image_name(image, NAME_VARIABLE, i);
        Look look = qs_named_look(view, NONE, name);
        Number value = variable_value(view->play, i);
        bool is_one_word = name[0] && !strpbrk(name + 1, " _-ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        bool is_treasure =
            is_picture_of(look, "coin") ||
            (value != 0 && (is_picture_of(look, "gem") || is_picture_of(look, "key")));
        if (((is_treasure && is_one_word) || look.own.source.width > 0) && !value_is_text(value) &&
            !(qs_is_workshop(view) && i == workshop->coins)) {
            corner.x = qs_draw_counter(
                &view->canvas, corner, qs_look_icon(look, "coin"),
                qs_copy_text(&view->canvas.arena, slice_of(qs_number_text(value).text)));
            shown++;
        }
    }
    return corner.x;
}

// Without a picture, it is the pause sign. Gives the x at which the next one ends.
static float draw_corner_button(View *view, float right, const char *picture, void run(View *)) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    float side = (PLATE_HEIGHT + (view->input.device == DEVICE_TOUCH ? 4 : 0)) * unit;
    Box box = {right - side, EDGE * unit, side, side};
    Vector middle = middle_of(box);
    qs_paint_rounded(canvas, box, unit, COLOUR_PLATE);
    if (picture) {
        qs_paint_icon(canvas, qs_built_in(picture, 0), middle, unit, 1);
    }
    for (int i = -1; i <= 1 && !picture; i += 2) {
        qs_paint_fill(
            canvas,
            box_around((Vector){middle.x + (float)i * 2 * unit, middle.y}, 2 * unit, 8 * unit),
            COLOUR_CREAM);
    }
    qs_add_hotspot(view, (Hotspot){inset(box, -unit, -unit), 0, run});
    return box.x - 2 * unit;
}

static void draw_use_hint(View *view, const World *world, uint32_t player) {
    uint32_t slot = is_heard(view->play, ON_USE) ? qs_controlled_slot(world, player) : NONE;
    const Figure *usable =
        slot == NONE ? NULL : qs_figure_of(view, qs_usable_object(view->play, slot));
    for (uint32_t i = 0; usable && i < view->stage.speech_count; i++) {
        usable = view->stage.speeches[i].object == world_id(world, usable->slot) ? NULL : usable;
    }
    if (usable) {
        Vector top = top_of(usable);
        top.y = MAX(top.y - 7 * view->canvas.unit, 8 * view->canvas.unit);
        qs_draw_hints(&view->canvas, &(Hint){qs_button_hint(view, (int)player, BUTTON_USE), ""}, 1,
                      top);
    }
}

float qs_draw_hud(View *view, const World *world) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    Vector corner = {EDGE * unit, EDGE * unit};
    float bottom = canvas->screen.height - EDGE * unit;
    if (qs_is_workshop(view)) {
        corner.x = qs_draw_day(view, corner);
    }
    corner.x = draw_hearts(view, world, corner);
    corner.x = draw_purses(view, corner);
    float right = draw_corner_button(view, canvas->screen.width - EDGE * unit, NULL, qs_pause);
    if (qs_has_book(view)) {
        right = draw_corner_button(view, right, "book", qs_show_book);
    }
    if (view->image->count.items > 0) {
        right = draw_corner_button(view, right, "bag", qs_show_inventory);
        qs_draw_gains(view, (Vector){canvas->screen.width - EDGE * unit, 26 * unit});
    }
    qs_draw_goal(view, world, (Box){corner.x, corner.y, right - corner.x, PLATE_HEIGHT * unit});
    for (uint32_t player = 0; player < MAX_PLAYERS; player++) {
        draw_use_hint(view, world, player);
    }
    if (view->input.device == DEVICE_TOUCH) {
        qs_draw_touch_controls(view);
        bottom -= canvas->screen.width < canvas->screen.height ? 98 * unit : 0;
    }
    return qs_is_workshop(view) ? qs_draw_worktop_hints(view, world, bottom) : bottom;
}
