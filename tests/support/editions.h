// Loading a save into a later edition of its game.
#pragma once

#include "support/games.h"

// Plays the first game and ends it, and loads its save into the second.
static inline TestGame *carry_over(TestGame *before, const char *commands, TestGame *after) {
    const char *json;
    play_lines(before, commands);
    play_lines(after, "print 0");
    assert_int_equal(qs_play_save_json(before->play, &json), QS_OK);
    assert_int_equal(qs_play_load_json(after->play, json, strlen(json)), QS_OK);
    end_game(before);
    return after;
}

// The same with a save as the first release wrote it, which has no hints.
static inline TestGame *carry_over_without_hints(TestGame *before, const char *commands,
                                                 TestGame *after) {
    static const char *const hints[] = {"\"outlines\"", "\"menus\"", "\"in_walls\""};
    const char *saved;
    play_lines(before, commands);
    play_lines(after, "print 0");
    assert_int_equal(qs_play_save_json(before->play, &saved), QS_OK);
    char *json = (char *)qs_copy_text(&after->arena, slice_of(saved));
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        for (char *key; (key = strstr(json, hints[i]));) {
            key[1] = '_'; // a member that isn't known is passed over
        }
    }
    assert_int_equal(qs_play_load_json(after->play, json, strlen(json)), QS_OK);
    end_game(before);
    return after;
}
