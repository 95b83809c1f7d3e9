// What a player has chosen. A host keeps it as lines of `name=value`.
#pragma once

#include "image/level.h"
#include "view/view.h"

#define FIRST_PROFILE "Player"

enum { KEY_NAME_BYTES = 24, PROFILE_NAME_BYTES = 201, LARGEST_TEXT_SIZE = 200 };

// Each button has one binding in each of these. Both sets of keys steer a lone player.
typedef enum Scheme { SCHEME_KEYS, SCHEME_SECOND_KEYS, SCHEME_PAD, SCHEME_COUNT } Scheme;

typedef struct Settings {
    int volume;     // from 0 to 100
    int text_size;  // in percent, from 100 to LARGEST_TEXT_SIZE
    bool is_steady; // blows don't shake the screen
    char bindings[SCHEME_COUNT][BUTTON_COUNT][KEY_NAME_BYTES];
    char profile[PROFILE_NAME_BYTES];
} Settings;

// What isn't understood keeps its default. `text` may be NULL.
void qs_read_settings(Settings *settings, const char *text);
void qs_keep_settings(View *view);

void qs_reset_bindings(Settings *settings);

// A button that had the key gets this one's old key.
void qs_bind(Settings *settings, Scheme scheme, Button button, const char *key);

// NONE if the key does nothing in the scheme.
uint32_t qs_bound_button(const Settings *settings, Scheme scheme, const char *key);

const char *qs_pad_button_name(PadButton button);

// Such as "Walk up".
const char *qs_button_purpose(Button button);
