// The settings, and changing what each button is bound to.
#include "view/state.h"

static const char *const scheme_titles[SCHEME_COUNT] = {"Keys", "Second keys", "Gamepad"};

static void set_volume(View *view, int volume) {
    view->settings.volume = volume;
    qs_keep_settings(view);
    qs_sound(view, "coin", 0.8F);
}

static void toggle_shake(View *view, int unused) {
    (void)unused;
    view->settings.is_steady = !view->settings.is_steady;
    qs_keep_settings(view);
}

static void enlarge_text(View *view, int unused) {
    (void)unused;
    int size = view->settings.text_size;
    view->settings.text_size = size >= LARGEST_TEXT_SIZE ? 100
                               : size < 150              ? size + 25
                                                         : LARGEST_TEXT_SIZE;
    qs_keep_settings(view);
}

static void toggle_full_screen(View *view, int unused) {
    (void)unused;
    view->host.toggle_full_screen(view->host.context);
}

void qs_make_settings_page(View *view) {
    qs_begin_page(view, LOOK_MENU, "Settings");
    PageItem *volume = qs_add_button(view, "Volume", set_volume, 0);
    volume->kind = PAGE_SLIDER;
    volume->value = view->settings.volume;
    qs_add_button(view, qs_page_text(view, "Text size: %d%%", view->settings.text_size),
                  enlarge_text, 0);
    if (view->host.toggle_full_screen) {
        qs_add_button(view, "Full screen", toggle_full_screen, 0);
    }
    if (qs_game_info(view->game).has_levels) {
        qs_add_button(view, view->settings.is_steady ? "Screen shake: off" : "Screen shake: on",
                      toggle_shake, 0);
        qs_add_link(view, "Controls", SCREEN_CONTROLS);
    }
    qs_add_back(view, "Back");
}

static void rebind(View *view, int binding) {
    qs_open_screen(view, SCREEN_REBIND, binding);
}

static void reset(View *view, int unused) {
    (void)unused;
    qs_reset_bindings(&view->settings);
    qs_keep_settings(view);
}

void qs_add_bindings(View *view, bool can_change) {
    qs_add_item(view, PAGE_NOTE, "Action");
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        qs_add_item(view, PAGE_NOTE, scheme_titles[scheme])->is_beside = true;
    }
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        qs_add_item(view, PAGE_TEXT, qs_button_purpose(button));
        for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
            const char *key = view->settings.bindings[scheme][button];
            PageItem *cell =
                can_change ? qs_add_button(view, key, rebind, (int)(scheme * BUTTON_COUNT + button))
                           : qs_add_item(view, PAGE_TEXT, key);
            cell->is_beside = cell->is_minor = true;
            cell->label = qs_page_text(view, "%s, %s: %s", qs_button_purpose(button),
                                       scheme_titles[scheme], key);
        }
    }
}

void qs_make_controls_page(View *view) {
    qs_begin_page(view, LOOK_MENU, "Controls");
    qs_add_bindings(view, true);
    uint32_t footer = view->pages.items.count;
    qs_add_back(view, "Back");
    qs_add_button(view, "Reset all", reset, 0);
    qs_make_footer(view, footer);
}

void qs_make_rebind_page(View *view) {
    int binding = qs_top_screen(view)->subject;
    qs_begin_page(view, LOOK_MENU, qs_button_purpose((Button)(binding % BUTTON_COUNT)));
    qs_add_item(view, PAGE_TEXT,
                binding / BUTTON_COUNT == SCHEME_PAD ? "Press the gamepad button to use for this."
                                                     : "Press the key to use for this.");
    qs_add_back(view, "Cancel");
}

void qs_finish_rebinding(View *view, const char *key, bool is_of_pad) {
    int binding = qs_top_screen(view)->subject;
    Scheme scheme = (Scheme)(binding / BUTTON_COUNT);
    if (key && is_of_pad == (scheme == SCHEME_PAD)) {
        qs_bind(&view->settings, scheme, (Button)(binding % BUTTON_COUNT), key);
        qs_keep_settings(view);
        qs_sound(view, "menu_pick", 0.6F);
    }
    qs_close_screen(view);
}
