// What a game may leave unsaid: which buttons to press, and what has come into the inventory.
#include "view/state.h"

#include "runtime/values.h"

enum { CONTROLS_TICKS = 8 * TICKS_PER_SECOND, GAIN_SECONDS = 4 };

bool qs_button_has_a_use(const View *view, Button button) {
    for (uint32_t i = 0; is_heard(view->play, ON_PRESS) && i < view->image->count.conditions; i++) {
        const Condition *condition = &view->image->conditions[i];
        if (condition->kind == ON_PRESS && condition->subject == button) {
            return true;
        }
    }
    return button == BUTTON_USE ? is_heard(view->play, ON_USE)
                                : qs_is_workshop(view) != (button == BUTTON_ATTACK);
}

static const char *walking_keys(View *view) {
    return view->input.device == DEVICE_PAD
               ? "Stick"
               : qs_format(&view->canvas.arena, "%s %s %s %s", qs_button_hint(view, 0, BUTTON_UP),
                           qs_button_hint(view, 0, BUTTON_LEFT),
                           qs_button_hint(view, 0, BUTTON_DOWN),
                           qs_button_hint(view, 0, BUTTON_RIGHT));
}

float qs_draw_controls(View *view, float bottom) {
    static const struct {
        Button button;
        const char *verb;
    } deeds[] = {{BUTTON_USE, "Use"},
                 {BUTTON_TAKE, "Take, put"},
                 {BUTTON_WORK, "Work"},
                 {BUTTON_ATTACK, "Attack"}};
    Canvas *canvas = &view->canvas;
    if (ticks_played(view->play) >= CONTROLS_TICKS || view->input.device == DEVICE_TOUCH) {
        return bottom;
    }
    Hint hints[1 + COUNT_OF(deeds)] = {{walking_keys(view), "Walk"}};
    int count = 1;
    for (size_t i = 0; i < COUNT_OF(deeds); i++) {
        if (qs_button_has_a_use(view, deeds[i].button)) {
            hints[count++] = (Hint){qs_button_hint(view, 0, deeds[i].button), deeds[i].verb};
        }
    }
    Vector centre = {canvas->screen.width / 2, bottom - 7 * canvas->unit};
    return qs_draw_hints(canvas, hints, count, centre).y - 2 * canvas->unit;
}

void qs_note_gains(View *view, bool is_new) {
    Stage *stage = &view->stage;
    for (uint32_t i = 0; i < MIN(view->image->count.items, MOST_ITEMS_WATCHED); i++) {
        bool is_held = has_fact(view->play, view->image->items[i].fact);
        Holding *holding = &stage->holdings[i];
        if (is_new || !is_held) {
            holding->shown_until = 0;
        } else if (!holding->is_held) {
            holding->shown_until = stage->time + GAIN_SECONDS;
            qs_sound(view, "take", 0.8F);
        }
        holding->is_held = is_held;
    }
}

void qs_draw_gains(View *view, Vector top_right) {
    Canvas *canvas = &view->canvas;
    for (uint32_t i = 0; i < MIN(view->image->count.items, MOST_ITEMS_WATCHED); i++) {
        if (view->stage.time < view->stage.holdings[i].shown_until) {
            const char *name = image_name(view->image, NAME_ITEM, i);
            qs_draw_counter(canvas,
                            (Vector){top_right.x - qs_counter_width(canvas, name), top_right.y},
                            qs_story_item_icon(view, name), name);
            top_right.y += 18 * canvas->unit;
        }
    }
}
