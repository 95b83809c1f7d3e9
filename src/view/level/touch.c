// The stick and the buttons that a touch screen has over a level.
#include "view/state.h"

// In the canvas's units.
enum { TOUCH_BUTTON_RADIUS = 17 };

static void draw_stick(View *view) {
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    Vector base = {(STICK_RADIUS + 12) * unit, canvas->screen.height - (STICK_RADIUS + 14) * unit};
    Vector knob = base;
    for (const Finger *finger = view->input.fingers; finger < view->input.fingers + MOST_FINGERS;
         finger++) {
        if (finger->job == FINGER_STICK && finger->has_dragged) {
            base = finger->start;
            knob = finger->at;
        }
    }
    qs_paint_disc(canvas, base, STICK_RADIUS, 0, unit, faded(COLOUR_INK, 0.35F));
    qs_paint_disc(canvas, base, STICK_RADIUS, STICK_RADIUS - 1, unit, faded(COLOUR_CREAM, 0.5F));
    qs_paint_disc(canvas, knob, STICK_RADIUS / 2 - 1, 0, unit, faded(COLOUR_CREAM, 0.6F));
}

void qs_draw_touch_controls(View *view) {
    static const Button nearest_first[] = {BUTTON_TAKE, BUTTON_WORK, BUTTON_USE, BUTTON_ATTACK};
    Canvas *canvas = &view->canvas;
    float unit = canvas->unit;
    float step = (2 * TOUCH_BUTTON_RADIUS + 4) * unit;
    draw_stick(view);
    int shown = 0;
    for (size_t i = 0; i < COUNT_OF(nearest_first); i++) {
        Button button = nearest_first[i];
        if (!qs_button_has_a_use(view, button)) {
            continue;
        }
        int row = shown / 2;
        float column = (float)(shown++ % 2);
        Vector centre = {canvas->screen.width - (column + 0.65F) * step,
                         canvas->screen.height - ((float)row + 1.15F - column * 0.45F) * step};
        bool is_held = qs_finger_buttons(view) >> button & 1;
        qs_paint_disc(canvas, centre, TOUCH_BUTTON_RADIUS, 0, unit,
                      faded(is_held ? COLOUR_OAK : COLOUR_INK, 0.7F));
        qs_paint_disc(canvas, centre, TOUCH_BUTTON_RADIUS, TOUCH_BUTTON_RADIUS - 1, unit,
                      COLOUR_GOLD);
        qs_paint_text(canvas, slice_of(qs_button_hint(view, 0, button)),
                      qs_font(canvas, BODY, true, COLOUR_CREAM), centre, ALIGN_CENTRE);
        qs_add_hotspot(view, (Hotspot){box_around(centre, step, step), 1U << button, NULL});
    }
}
