#include "image/level.h"

static const struct {
    const char *name;
    const char *default_key;
} buttons[] = {
#define X(button, name, key) {name, key},
    BUTTONS(X)
#undef X
};

uint32_t qs_button_named(Slice name) {
    for (uint32_t button = 0; button < BUTTON_COUNT; button++) {
        if (qs_is_word(name, buttons[button].name)) {
            return button;
        }
    }
    return NONE;
}

const char *qs_button_name(Button button) {
    return buttons[button].name;
}

const char *qs_button_default_key(Button button) {
    return buttons[button].default_key;
}
