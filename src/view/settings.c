#include "view/state.h"

static const char *const scheme_names[SCHEME_COUNT] = {"keys", "second keys", "pad"};

static const char *const default_bindings[SCHEME_COUNT][BUTTON_COUNT] = {
    {"W", "S", "A", "D", "E", "Q", "F", "Space", "Escape"},
    {"Up", "Down", "Left", "Right", "J", "K", "L", "Right Shift", "P"},
    {"Pad up", "Pad down", "Pad left", "Pad right", "A", "X", "Y", "B", "Start"},
};

const char *qs_pad_button_name(PadButton button) {
    static const char *const names[] = {
#define X(button, name) name,
        PAD_BUTTONS(X)
#undef X
    };
    return names[button];
}

const char *qs_button_purpose(Button button) {
    static const char *const purposes[BUTTON_COUNT] = {"Walk up",     "Walk down",   "Walk left",
                                                       "Walk right",  "Use or talk", "Take or put",
                                                       "Work (hold)", "Attack",      "Pause"};
    return purposes[button];
}

void qs_reset_bindings(Settings *settings) {
    for (int scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        for (int button = 0; button < BUTTON_COUNT; button++) {
            qs_copy_to_fit(settings->bindings[scheme][button], KEY_NAME_BYTES,
                           slice_of(default_bindings[scheme][button]));
        }
    }
}

uint32_t qs_bound_button(const Settings *settings, Scheme scheme, const char *key) {
    for (uint32_t button = 0; button < BUTTON_COUNT; button++) {
        if (strncmp(settings->bindings[scheme][button], key, KEY_NAME_BYTES - 1) == 0) {
            return button;
        }
    }
    return NONE;
}

void qs_bind(Settings *settings, Scheme scheme, Button button, const char *key) {
    char *binding = settings->bindings[scheme][button];
    for (Scheme other = 0; other < SCHEME_COUNT; other++) {
        uint32_t rival = qs_bound_button(settings, other, key);
        if (rival != NONE && (other == SCHEME_PAD) == (scheme == SCHEME_PAD)) {
            qs_copy_to_fit(settings->bindings[other][rival], KEY_NAME_BYTES, slice_of(binding));
        }
    }
    qs_copy_to_fit(binding, KEY_NAME_BYTES, slice_of(key));
}

// name = scheme "." button
static void read_binding(Settings *settings, Slice name, Slice value) {
    Slice scheme_name;
    qs_split(&name, ".", &scheme_name);
    uint32_t button = qs_button_named(name);
    char key[KEY_NAME_BYTES];
    qs_copy_to_fit(key, sizeof key, value);
    for (Scheme scheme = 0; scheme < SCHEME_COUNT && button != NONE; scheme++) {
        if (qs_is_word(scheme_name, scheme_names[scheme])) {
            qs_bind(settings, scheme, (Button)button, key);
        }
    }
}

void qs_read_settings(Settings *settings, const char *text) {
    *settings = (Settings){.volume = 70, .text_size = 100, .profile = FIRST_PROFILE};
    qs_reset_bindings(settings);
    for (Slice rest = slice_of(text ? text : ""), line; qs_split(&rest, "\n", &line);) {
        const char *equals = line.length ? memchr(line.data, '=', line.length) : NULL;
        if (!equals || equals + 1 == slice_end(line)) {
            continue;
        }
        Slice name = qs_trim(slice_between(line.data, equals));
        Slice value = qs_trim(slice_between(equals + 1, slice_end(line)));
        Number number;
        if (qs_is_word(name, "volume") && parse_number(value, &number)) {
            settings->volume = (int)number_clamp(number / QS_ONE, 0, 100);
        } else if (qs_is_word(name, "text") && parse_number(value, &number)) {
            settings->text_size = (int)number_clamp(number / QS_ONE, 100, LARGEST_TEXT_SIZE);
        } else if (qs_is_word(name, "shake")) {
            settings->is_steady = qs_is_word(value, "off");
        } else if (qs_is_word(name, "profile")) {
            qs_copy_to_fit(settings->profile, sizeof settings->profile, value);
        } else if (slice_has(name, '.')) {
            read_binding(settings, name, value);
        }
    }
}

void qs_keep_settings(View *view) {
    if (!view->host.keep_settings) {
        return;
    }
    const Settings *settings = &view->settings;
    Buffer text = {.allocator = &view->allocator};
    qs_append_format(&text, "profile=%s\nvolume=%d\ntext=%d\nshake=%s\n", settings->profile,
                     settings->volume, settings->text_size, settings->is_steady ? "off" : "on");
    for (Scheme scheme = 0; scheme < SCHEME_COUNT; scheme++) {
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            qs_append_format(&text, "%s.%s=%s\n", scheme_names[scheme], qs_button_name(button),
                             settings->bindings[scheme][button]);
        }
    }
    view->host.keep_settings(view->host.context, qs_buffer_text(&text));
    qs_buffer_release(&text);
}
