#include "check/oracle/gestures.h"

#include "check/oracle/peek.h"
#include "play/runner.h"

enum {
    STRIDE = PLAYER_TILES_PER_SECOND * TILE / QS_TICKS_PER_SECOND,
    VERTICAL = QS_BUTTON_UP | QS_BUTTON_DOWN,
    HORIZONTAL = QS_BUTTON_LEFT | QS_BUTTON_RIGHT,
    ARROWS = VERTICAL | HORIZONTAL,
};

static const qs_Allocator heap = {0};

static TilePoint heading_of(uint32_t buttons) {
    return (TilePoint){!!(buttons & QS_BUTTON_RIGHT) - !!(buttons & QS_BUTTON_LEFT),
                       !!(buttons & QS_BUTTON_DOWN) - !!(buttons & QS_BUTTON_UP)};
}

static uint32_t opposite(uint32_t arrows) {
    return arrows ^ (arrows & VERTICAL ? VERTICAL : 0) ^ (arrows & HORIZONTAL ? HORIZONTAL : 0);
}

static TilePoint tile_ahead(const qs_Play *play, uint32_t arrows) {
    TilePoint tile = tile_of(peek_position(play));
    return (TilePoint){tile.x + heading_of(arrows).x, tile.y + heading_of(arrows).y};
}

// An arrow that leads nearer to the middle of the player's tile, or 0.
static uint32_t arrow_to_middle(const qs_Play *play) {
    Point at = peek_position(play);
    Point middle = centre_of(tile_of(at));
    if (number_abs(at.x - middle.x) > STRIDE / 2) {
        return at.x < middle.x ? QS_BUTTON_RIGHT : QS_BUTTON_LEFT;
    }
    if (number_abs(at.y - middle.y) > STRIDE / 2) {
        return at.y < middle.y ? QS_BUTTON_DOWN : QS_BUTTON_UP;
    }
    return 0;
}

// ---- Listing. To leave a gesture out can only hide play, never invent it. ----

static void add(Gestures *gestures, GestureKind kind, uint32_t buttons) {
    LIST_PUSH(&heap, *gestures, (Gesture){.kind = kind, .buttons = buttons});
}

static void list_diagonals(const qs_Play *play, Gestures *gestures) {
    for (uint32_t vertical = QS_BUTTON_UP; vertical & VERTICAL; vertical <<= 1) {
        for (uint32_t horizontal = QS_BUTTON_LEFT; horizontal & HORIZONTAL; horizontal <<= 1) {
            if (!peek_is_blocked(play, tile_ahead(play, vertical)) &&
                !peek_is_blocked(play, tile_ahead(play, horizontal)) &&
                !peek_is_blocked(play, tile_ahead(play, vertical | horizontal))) {
                add(gestures, GESTURE_DIAGONAL, vertical | horizontal);
            }
        }
    }
}

static void list_coarse(qs_Play *play, uint32_t taps, Gestures *gestures) {
    add(gestures, GESTURE_IDLE, 0);
    for (uint32_t arrow = QS_BUTTON_UP; arrow & ARROWS; arrow <<= 1) {
        if (!peek_is_wall(play, tile_ahead(play, arrow))) {
            add(gestures, GESTURE_WALK, arrow);
        }
    }
    for (uint32_t tap = QS_BUTTON_USE; tap <= taps; tap <<= 1) {
        uint32_t targets = tap & taps ? peek_target_count(play, tap) : 0;
        // Aim matters only where there is a choice.
        uint32_t facings = targets > 1 ? ARROWS : QS_BUTTON_UP;
        for (uint32_t arrow = QS_BUTTON_UP; targets > 0 && arrow & facings; arrow <<= 1) {
            add(gestures, GESTURE_TAP, arrow | tap);
        }
    }
}

static void list_diagonal_ticks(Gestures *gestures) {
    for (uint32_t vertical = QS_BUTTON_UP; vertical & VERTICAL; vertical <<= 1) {
        add(gestures, GESTURE_TICK, vertical | QS_BUTTON_LEFT);
        add(gestures, GESTURE_TICK, vertical | QS_BUTTON_RIGHT);
    }
}

static void list_fine(uint32_t taps, Gestures *gestures) {
    add(gestures, GESTURE_TICK, 0);
    for (uint32_t button = QS_BUTTON_UP; button <= (ARROWS | taps); button <<= 1) {
        if (button & (ARROWS | taps)) {
            add(gestures, GESTURE_TICK, button);
        }
    }
}

void list_gestures(qs_Play *play, Grain grain, uint32_t taps, Gestures *gestures) {
    gestures->count = 0;
    if (peek_time_passes(play)) {
        if (grain == GRAIN_COARSE) {
            list_coarse(play, taps, gestures);
        } else {
            list_fine(taps, gestures);
        }
        if (grain == GRAIN_FINEST) {
            list_diagonal_ticks(gestures);
        } else if (!arrow_to_middle(play)) {
            list_diagonals(play, gestures);
        }
    }
    size_t count;
    const qs_Option *options = qs_play_options(play, &count);
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(&heap, *gestures,
                  (Gesture){GESTURE_PICK, .menu = options[i].menu, .option = options[i].id});
    }
}

// ---- Making ----

typedef struct Controller {
    qs_Play *play;
    Buffer *script;
} Controller;

// One tick, unless time stands still.
static bool hold(const Controller *controller, uint32_t buttons) {
    if (qs_play_tick(controller->play, &(qs_Input){{buttons}}) != QS_OK) {
        return false;
    }
    if (controller->script) {
        qs_append_text(controller->script, "input 1");
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            if (buttons >> button & 1) {
                qs_append_format(controller->script, " %s", qs_button_name(button));
            }
        }
        qs_append_text(controller->script, "\n");
    }
    return true;
}

// False as soon as the player is stopped or carried off.
static bool stride(const Controller *controller, uint32_t arrows, int ticks) {
    TilePoint heading = heading_of(arrows);
    for (int i = 0; i < ticks; i++) {
        uint32_t level = peek_level(controller->play);
        Point from = peek_position(controller->play);
        if (!hold(controller, arrows) || peek_level(controller->play) != level) {
            return false;
        }
        Point to = peek_position(controller->play);
        int32_t progress = (to.x - from.x) * heading.x + (to.y - from.y) * heading.y;
        if (progress <= 0 || !is_within(from, to, STRIDE * 3 / 2)) {
            return false;
        }
    }
    return true;
}

// A diagonal tick leaves the lattice, so one away from the corner pays for the one across it.
static void cut_corner(const Controller *controller, uint32_t arrows) {
    if (stride(controller, opposite(arrows), 1) && stride(controller, arrows & HORIZONTAL, 3) &&
        stride(controller, arrows & VERTICAL, 3)) {
        stride(controller, arrows, 1);
    }
}

// Nobody can turn on the spot, so this steps back and forth.
static void turn_and_tap(const Controller *controller, uint32_t buttons) {
    hold(controller, opposite(buttons & ARROWS));
    hold(controller, buttons & ARROWS);
    hold(controller, buttons & ~ARROWS);
}

static void come_to_rest(const Controller *controller) {
    const qs_Play *play = controller->play;
    for (int i = 0; i < TICKS_PER_BEAT && peek_time_passes(play) && arrow_to_middle(play); i++) {
        hold(controller, arrow_to_middle(play));
    }
    while (peek_time_passes(play) && peek_level_clock(play) % TICKS_PER_BEAT != 0) {
        hold(controller, 0);
    }
}

static void pick(const Controller *controller, const Gesture *gesture) {
    size_t count = 0;
    const qs_Option *options =
        controller->script ? qs_play_options(controller->play, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (options[i].menu == gesture->menu && options[i].id == gesture->option) {
            qs_append_format(controller->script, "%s %s\n", qs_menu_command(gesture->menu),
                             options[i].text);
        }
    }
    qs_play_pick(controller->play, gesture->menu, gesture->option);
}

void make_gesture(qs_Play *play, Grain grain, const Gesture *gesture, Buffer *script) {
    const Controller controller = {play, script};
    for (int i = 0; i < gesture->roll_count; i++) {
        qs_play_roll(play, gesture->rolls[i] * QS_ONE);
        if (script) {
            qs_append_format(script, "roll %d\n", gesture->rolls[i]);
        }
    }
    switch (gesture->kind) {
    case GESTURE_IDLE:
    case GESTURE_TICK:
        hold(&controller, gesture->buttons);
        break;
    case GESTURE_WALK:
        stride(&controller, gesture->buttons, TILE / STRIDE);
        break;
    case GESTURE_DIAGONAL:
        cut_corner(&controller, gesture->buttons);
        break;
    case GESTURE_TAP:
        turn_and_tap(&controller, gesture->buttons);
        break;
    case GESTURE_PICK:
        pick(&controller, gesture);
        break;
    }
    if (grain == GRAIN_COARSE) {
        come_to_rest(&controller);
    }
}
