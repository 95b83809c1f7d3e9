// A play's state as short text, for comparing.
#pragma once

#include "support/games.h"
#include "support/inline_json.h"

// "description [move a|interact b|use c|choose d]"
static inline const char *scene_text(TestGame *game) {
    size_t count;
    const qs_Option *options = qs_play_options(game->play, &count);
    Buffer text = {.allocator = &game->arena.allocator};
    qs_append_format(&text, "%s [", qs_play_scene(game->play).description);
    for (size_t i = 0; i < count; i++) {
        qs_append_format(&text, "%s%s %s", i > 0 ? "|" : "", qs_menu_command(options[i].menu),
                         options[i].text);
    }
    qs_append_text(&text, "]");
    return qs_buffer_text(&text);
}

#define assert_scene(game, text) assert_string_equal(scene_text(game), text)
#define assert_state(game, save) assert_string_equal(qs_play_save_string((game)->play, NULL), save)
