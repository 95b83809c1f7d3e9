// A game as people save and type it is the same game.
#include "story/looking.h"

static void check_same_game(const char *json) {
    TestGame *game = start_game(json, NULL);
    assert_string_equal(diagnostics_of(game->build), "");
    assert_plays(game, "move Go; choose Yes; expect has(CAFÉ)", "a|b");
    assert_state(game, "Hall/%Café%X!%50");
    end_game(game);
}

#define CHOICE "{`Description`: ``, `Options`: {`Yes`: `a/b~Café~X!`}}"
#define TOP "`Checkpoint! Count`: 2, `Item Dictionary`: {`Café`: ``},"

TEST(marks_line_ends_and_comments) {
    check_same_game(HALL(TOP, "`Move`: {`Go`: " CHOICE "}"));
    check_same_game(
        "\uFEFF" HALL(TOP "\r\n// `one`\r/* two\n*/", "`Move`: {`Go`: " CHOICE "}") "// end");
}

TEST(keys_match_whatever_their_case_spaces_and_underscores) {
    check_same_game(STRINGIZE({"checkpoint!_count": "2", "FORMAT": "1", "itemDictionary": {" Caf\u00e9 ": ""},
        "LOCATION  DICTIONARY": {"Hall": {"DEFAULT": {"move": {" Go ": {
            "options": {"Yes": "a\/b~CAFE\u0301~X!"}}}}}}}));
}

TEST(empty_text_and_null_stand_for_an_empty_dictionary) {
    check_same_game(HALL(TOP "`End Game Dictionary`: ``, `Variables`: null, `Include`: ``,",
                         "`Interact`: ``, `Inventory`: ` `, `Move`: {`Go`: " CHOICE "}"));
}

// The JSON, as a JSON string.
static const char *as_string(Arena *arena, const char *json) {
    Buffer text = {.allocator = &arena->allocator};
    for (; *json; json++) {
        qs_append_format(&text, "%s%c", strchr("`\\", *json) ? "\\" : "", *json);
    }
    return qs_format(arena, "`%s`", qs_buffer_text(&text));
}

TEST(any_dictionaries_may_be_written_as_strings) {
    static const char *const keys[] = {"Options", "Go",   "Move",
                                       "Default", "Hall", "Location Dictionary"};
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    for (unsigned which = 0; which < 1U << COUNT_OF(keys); which++) {
        const char *members = "`Yes`: `a\\/b~Café~X!`";
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            const char *inner = qs_format(&arena, "{%s}", members);
            members = qs_format(&arena, "`%s`: %s", keys[i],
                                which >> i & 1 ? as_string(&arena, inner) : inner);
        }
        check_same_game(qs_format(&arena, "{" TOP "%s}", members));
    }
    qs_arena_release(&arena);
}

TEST(text_that_looks_like_json_stays_text) {
    TestGame *game =
        start_game(HALL("", STRINGIZE("Description": "{\"Move\": {}}",
        "Move": {"A": "{\"Result\": 1}", "B": "{oops", "C": 12})),
                        NULL);
    assert_scene(game, "{\"Move\": {}} [move A|move B|move C]");
    assert_plays(game, "move A; move B; move C", "{\"Result\": 1}|{oops|12");
    end_game(game);
}

TEST(a_variables_range_may_be_written_as_a_dictionary_of_strings) {
    TestGame *game = start_game(
        HALL(STRINGIZE("Variables": "{\"hp\": {\"start\": \"7\", \"max\": \"5\"}}",), ""), NULL);
    assert_plays(game, "print hp", "5");
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(marks_line_ends_and_comments),
          cmocka_unit_test(keys_match_whatever_their_case_spaces_and_underscores),
          cmocka_unit_test(empty_text_and_null_stand_for_an_empty_dictionary),
          cmocka_unit_test(any_dictionaries_may_be_written_as_strings),
          cmocka_unit_test(text_that_looks_like_json_stays_text),
          cmocka_unit_test(a_variables_range_may_be_written_as_a_dictionary_of_strings))
