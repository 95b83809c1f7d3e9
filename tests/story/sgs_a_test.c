// The rules of plain SGS-A.
#include "story/looking.h"

static void check_start(const char *position, const char *messages, const char *save) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    TestGame *game = start_game(
        qs_format(&arena,
                  HALL("`Intro Messages`: ` One $$$$$$a/b~c`, `Starting Position`: `%s`,", ""),
                  position),
        NULL);
    assert_plays(game, "", messages);
    assert_state(game, save);
    end_game(game);
    qs_arena_release(&arena);
}

TEST(the_start_is_a_save_string_a_result_or_a_name) {
    check_start("", "One|a/b~c", "Hall/%%%0");
    check_start(" yard ", "One|a/b~c", "Yard/%%%0");
    check_start("Yard\\/Hall,Yard%Key,Map%A!,b%7", "One|a/b~c", "Yard/Hall%Key,Map%A!,b%100");
    check_start("Yard%%%", "One|a/b~c", "Yard/%%%0");
    check_start("Hi/there~Key~~Yard", "One|a/b~c|Hi|there", "Yard/%Key%%0");
    check_start("~Key", "One|a/b~c", "Hall/%Key%%0");
}

static void check_version(TestGame *game, const char *save, const char *description) {
    assert_int_equal(qs_play_load_string(game->play, save), QS_OK);
    assert_string_equal(qs_play_scene(game->play).description, description);
}

TEST(the_version_with_most_terms_wins_then_the_later_then_the_first) {
    TestGame *game = start_game(STRINGIZE({"Location Dictionary": {
        "Hall": {" a , B ": {"Description": "both"}, "B": {"Description": "b"},
                 "C": {"Description": "c"}, "A,/B": {"Description": "a alone"},
                 "default": {"Description": "none"}},
        "Yard": {"A": {"Description": "first"}, "B": {"Description": "second"}},
        "Shed": {"Default": {"Description": "named"}, "": {"Description": "blank"}},
        "Loft": {"Move": {"Description": "a checkpoint called Move"}}}}),
                                       NULL);
    check_version(game, "Hall/%%%0", "none");
    check_version(game, "Hall/%%A,B,C%0", "both");
    check_version(game, "Hall/%%A,C%0", "a alone");
    check_version(game, "Hall/%%C,B%0", "c");
    check_version(game, "Yard/%%%0", "first");
    check_version(game, "Yard/%%B%0", "second");
    check_version(game, "Shed/%%%0", "blank");
    check_version(game, "Loft/%%Move%0", "a checkpoint called Move");
    end_game(game);
}

TEST(menus_keep_the_order_of_the_file) {
    TestGame *game = start_game(HALL(STRINGIZE("Item Dictionary": {"Key": "Iron.", "Map": ""},),
        STRINGIZE("Inventory": {"key": "Click."}, "Interact": {"Z": "~Map,Key", "A": ""},
                  "Move": {"South": "", "North": ""}, "Description": "Dust.")),
                  NULL);
    assert_plays(game, "try use Key; try move Z; interact z; use KEY; use Map",
                 "<refused>|<refused>|Click.|Nothing happens.");
    assert_scene(game, "Dust. [move South|move North|interact Z|interact A|use Key|use Map]");
    size_t count;
    assert_string_equal(qs_play_options(game->play, &count)[4].detail, "Iron.");
    end_game(game);
}

TEST(results_split_trim_and_apply_from_left_to_right) {
    TestGame *game =
        start_game(HALL("", STRINGIZE("Interact": {
        "Talk": " One /\/ Two, too/", "Get": "~ Key , key,/Map,,Rope,/Rope~/A,A, B~",
        "Drop": "~/ Key~/a", "Wait": "~~~"})),
                        NULL);
    assert_plays(game, "interact Talk; interact Get; interact Get; interact Wait", "One|Two, too");
    assert_state(game, "Hall/%Key%A,B%0");
    assert_plays(game, "interact Drop; interact Drop", "");
    assert_state(game, "Hall/%%B%0");
    end_game(game);
}

TEST(previous_is_the_last_different_location) {
    TestGame *game = start_game(
        HALL("", STRINGIZE("Move": {"Back": "~~~previous", "Stay": "~~~Hall", "Out": "~~~ YARD "})),
             NULL);
    assert_plays(game, "move Back; move Stay", "");
    assert_state(game, "Hall/%%%0");
    assert_plays(game, "move Out; move In; move Stay; move Back", "");
    assert_state(game, "Yard/Hall%%%0");
    end_game(game);

    game = start_game(STRINGIZE({"Location Dictionary": {
        "Hall": {"Move": {"Go": "~~~Previous"}}, "Previous": {}}}), NULL);
    assert_plays(game, "move Go", "");
    assert_state(game, "Previous/Hall%%%0");
    end_game(game);
}

TEST(only_a_capital_win_wins) {
    TestGame *game = start_game(
        HALL(STRINGIZE("End Game Dictionary": {"You win": "No.", "TWINS": "Yes."},),
                       STRINGIZE("Move": {"Lose": "Oh.~Key~~YOU WIN", "Win": "~~~twins"})), NULL);
    assert_plays(game, "save 1; move Lose; expect ending you win; expect has(Key) and at(Hall)",
                 "Oh.|<ending You win>");
    assert_int_equal(qs_play_scene(game->play).mode, QS_MODE_LOST);
    assert_scene(game, "No. []");
    assert_plays(game, "try move Win; try use Key; try save 2; undo; move Lose; load 1; move Win",
                 "<refused>|<refused>|<refused>|Oh.|<ending You win>|<ending TWINS>");
    assert_int_equal(qs_play_scene(game->play).mode, QS_MODE_WON);
    end_game(game);
}

TEST(a_special_choice_hides_everything_else) {
    TestGame *game = start_game(HALL(STRINGIZE("Starting Position": "~Key",),
        STRINGIZE(
        "Description": "Dust.",
        "Inventory": {"Key": {"Speaker": "Imp", "Description": "Sure?", "Options": {
            "No": "", "Yes": {"Description": "Really?", "Options": {"Yes": "Off.~/Key~~Yard"}}}}})),
                       NULL);
    assert_plays(game, "try choose No; use Key; try use Key; try save 1; try wait 1",
                 "<refused>|<refused>|<refused>|<refused>");
    assert_scene(game, "Sure? [choose No|choose Yes]");
    assert_string_equal(qs_play_scene(game->play).speaker, "Imp");
    assert_plays(game, "choose No; use Key; choose Yes", "");
    assert_scene(game, "Really? [choose Yes]");
    assert_null(qs_play_scene(game->play).speaker);
    assert_plays(game, "choose Yes", "Off.");
    assert_state(game, "Yard/Hall%%%0");
    end_game(game);
}

#define TWICE(text) text text
#define TEN_TIMES(text) TWICE(TWICE(TWICE(text)) text)

TEST(choices_nest_ten_deep) {
    TestGame *game = start_game(
        HALL("", "`Move`: {`On`: " TEN_TIMES("{`Options`: {`On`: ") "`End.`" TEN_TIMES("}}") "}"),
        NULL);
    assert_plays(game, "move On" TEN_TIMES("; choose On"), "End.");
    end_game(game);
}

#define PROGRESS(count)                                                                            \
    HALL(count, "`Interact`: {`One`: `~~a!,plain`, `Two`: `~~!b!`, `Undo`: `~~/a!`}")

static void check_progress(const char *json, const char *percents) {
    TestGame *game = start_game(json, NULL);
    assert_plays(game,
                 "interact One; print percent; interact Two; print percent; interact Undo; "
                 "print percent",
                 percents);
    end_game(game);
}

TEST(progress_counts_marks_and_rounds_half_up) {
    check_progress(PROGRESS(""), "33|100|67");
    check_progress(PROGRESS("`Checkpoint! Count`: ``,"), "33|100|67");
    check_progress(PROGRESS("`Checkpoint! Count`: ` 8 `,"), "13|38|25");
    check_progress(PROGRESS("`Checkpoint! Count`: 2,"), "50|100|100");
    check_progress(PROGRESS("`Checkpoint! Count`: 0,"), "0|0|0");
}

TEST(a_script_may_type_an_option_plainly) {
    TestGame *game = start_game(
        HALL("",
             "`Move`: {`“It’s  me”`: `curly`, `Go\\non`: `two lines`, `Ann’s`: `1`, `Ann's`: `2`}"),
        NULL);
    assert_plays(game, "move `it's  me`; move Go\u00A0on; move Ann's; move Ann’s",
                 "curly|two lines|2|1");
    end_game(game);
}

TEST(expect_message_looks_back_to_the_last_change) {
    TestGame *game = start_game(
        HALL("`Intro Messages`: `Hello`,", "`Interact`: {`Ring`: `Ding/Dong`, `Wait`: ``}"), NULL);
    assert_plays(game,
                 "expect message Hell; interact Ring; save 1; try move Up; expect message Ding; "
                 "expect message ong; interact Wait; expect message Ding",
                 "Hello|Ding|Dong|<refused>|<expectation-failed>");
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(the_start_is_a_save_string_a_result_or_a_name),
          cmocka_unit_test(the_version_with_most_terms_wins_then_the_later_then_the_first),
          cmocka_unit_test(menus_keep_the_order_of_the_file),
          cmocka_unit_test(results_split_trim_and_apply_from_left_to_right),
          cmocka_unit_test(previous_is_the_last_different_location),
          cmocka_unit_test(only_a_capital_win_wins),
          cmocka_unit_test(a_special_choice_hides_everything_else),
          cmocka_unit_test(choices_nest_ten_deep),
          cmocka_unit_test(progress_counts_marks_and_rounds_half_up),
          cmocka_unit_test(a_script_may_type_an_option_plainly),
          cmocka_unit_test(expect_message_looks_back_to_the_last_change))
