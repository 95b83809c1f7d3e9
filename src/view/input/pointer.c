// The mouse and fingers. In a level a finger that drags is a stick, and one that taps is a click.
#include "view/state.h"

// In the canvas's units.
enum { DRAG_DISTANCE = 5 };

void qs_add_hotspot(View *view, Hotspot hotspot) {
    if (view->input.hotspot_count < MOST_HOTSPOTS) {
        view->input.hotspots[view->input.hotspot_count++] = hotspot;
    }
}

uint32_t qs_finger_buttons(const View *view) {
    uint32_t buttons = 0;
    for (int i = 0; i < MOST_FINGERS; i++) {
        buttons |= view->input.fingers[i].buttons;
    }
    return buttons;
}

static Finger *find_finger(Input *input, int id, bool is_down) {
    for (Finger *finger = input->fingers; finger < input->fingers + MOST_FINGERS; finger++) {
        if (is_down ? finger->job != FINGER_FREE && finger->id == id : finger->job == FINGER_FREE) {
            return finger;
        }
    }
    return NULL;
}

static void press_in_level(View *view, Finger *finger) {
    Input *input = &view->input;
    for (uint32_t i = 0; i < input->hotspot_count; i++) {
        Hotspot hotspot = input->hotspots[i];
        if (box_holds(hotspot.box, finger->at)) {
            finger->job = FINGER_BUTTON;
            finger->buttons = hotspot.buttons;
            input->tapped.buttons[0] |= hotspot.buttons;
            if (hotspot.run) {
                hotspot.run(view);
            }
            return;
        }
    }
    if (finger->id >= POINTER_FIRST_FINGER) {
        finger->job = FINGER_STICK;
    } else {
        qs_start_trip(view, finger->at, finger->id == POINTER_MOUSE_RIGHT);
    }
}

static void press(View *view, int id, Vector at) {
    Finger *finger = find_finger(&view->input, id, true);
    finger = finger ? finger : find_finger(&view->input, id, false);
    if (!finger) {
        return;
    }
    *finger = (Finger){.id = id, .start = at, .at = at};
    qs_use_device(view, id >= POINTER_FIRST_FINGER ? DEVICE_TOUCH : DEVICE_KEYS);
    if (qs_is_playing_level(view)) {
        press_in_level(view, finger);
    } else if (id == POINTER_MOUSE_RIGHT) {
        qs_move_on_page(view, MOVE_BACK);
    } else if (!view->host_shows_pages) {
        finger->job = FINGER_PAGE;
        finger->item = qs_item_at(view, at);
        finger->visit = view->pages.page.visit;
        qs_view_focus(view, finger->item);
        qs_drag_slider(view, finger->item, at.x);
    }
}

// The stick's centre trails a finger that goes far, so that turning back is quick.
static void lean_stick(View *view, Finger *finger) {
    float dx = finger->at.x - finger->start.x;
    float dy = finger->at.y - finger->start.y;
    float length = sqrtf(dx * dx + dy * dy);
    float least = MAX(length * 0.4F, DRAG_DISTANCE * view->canvas.unit / 2);
    finger->buttons = (dy < -least ? QS_BUTTON_UP : 0) | (dy > least ? QS_BUTTON_DOWN : 0) |
                      (dx < -least ? QS_BUTTON_LEFT : 0) | (dx > least ? QS_BUTTON_RIGHT : 0);
    float beyond = 1 - STICK_RADIUS * view->canvas.unit / MAX(length, 1);
    if (beyond > 0) {
        finger->start = (Vector){finger->start.x + dx * beyond, finger->start.y + dy * beyond};
    }
}

static void drag(View *view, Finger *finger, Vector at) {
    float rise = finger->at.y - at.y;
    finger->at = at;
    finger->has_dragged |= fabsf(at.x - finger->start.x) + fabsf(at.y - finger->start.y) >
                           DRAG_DISTANCE * view->canvas.unit;
    if (finger->job == FINGER_STICK && finger->has_dragged) {
        lean_stick(view, finger);
    } else if (finger->job == FINGER_PAGE && !qs_drag_slider(view, finger->item, at.x) &&
               finger->has_dragged) {
        qs_scroll_page(view, rise);
    }
}

static void click_on_page(View *view, const Finger *finger) {
    const Page *page = &view->pages.page;
    float density = view->input.density;
    if (finger->item < page->count && page->items[finger->item].kind == PAGE_BUTTON) {
        qs_view_click(view, finger->item, finger->at.x / density, finger->at.y / density,
                      view->clock);
    } else if (finger->item == NONE && !finger->has_dragged) {
        qs_click_sign(view, finger->at);
    }
}

static void release(View *view, Finger *lifted) {
    Finger finger = *lifted;
    *lifted = (Finger){0};
    bool is_click = !finger.has_dragged || finger.id == POINTER_MOUSE;
    if (finger.job == FINGER_STICK && is_click && qs_is_playing_level(view)) {
        qs_start_trip(view, finger.at, false);
    } else if (finger.job == FINGER_PAGE && is_click &&
               qs_item_at(view, finger.at) == finger.item &&
               finger.visit == view->pages.page.visit) {
        click_on_page(view, &finger);
    }
}

void qs_view_pointer(View *view, int pointer, PointerAction action, float x, float y) {
    Vector at = {x, y};
    Finger *finger = find_finger(&view->input, pointer, true);
    if (action == POINTER_DOWN) {
        press(view, pointer, at);
    } else if (finger) {
        drag(view, finger, at);
        if (action == POINTER_UP) {
            release(view, finger);
        }
    } else if (action == POINTER_MOVE && !view->host_shows_pages) {
        qs_view_focus(view, qs_item_at(view, at));
    }
}

void qs_view_scroll(View *view, float lines) {
    qs_scroll_page(view, lines * 10 * view->canvas.unit);
}
