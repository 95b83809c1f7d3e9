// Long-form options, conversations, variables and includes.
#include "story/looking.h"

TEST(the_long_form_goes_messages_result_run) {
    TestGame *game = start_game(HALL(STRINGIZE("Variables": {"gold": 0}, "Scripts": ["main.blox"],),
        STRINGIZE("Interact": {
            "Earn": "~Brass Key~gold+=5", "Idle": {},
            "Open": {"Requires": "has(Brass Key) and not reached(Open!) and gold >= 5",
                     "Messages": ["and/or ~ {gold}"], "Run": "Alarm",
                     "Result": "It opens.~/Brass Key,Map~Open!,gold-=5~"}})),
            "[name Alarm] [say `Left: {gold}`]");
    assert_scene(game, " [interact Earn|interact Idle]");
    assert_plays(game, "try interact Open; interact Idle; interact Earn; interact Open",
                 "<refused>|and/or ~ 5|It opens.|Left: 0");
    assert_scene(game, " [interact Earn|interact Idle|use Map]");
    end_game(game);
}

TEST(once_belongs_to_one_option_of_one_version) {
    TestGame *game = start_game(HALL(
        STRINGIZE("Starting Position": "~Key",),
                  STRINGIZE(
        "Default": {"Interact": {"Knock": {"Once": true, "Result": "Tap."}, "Wait": "~~Late"},
                    "Inventory": {"Key": {"Once": "true", "Messages": "Click."}}},
        "Late": {"Interact": {"Knock": {"Once": 1, "Result": {"Options": {"Hard": "Bang."}}}}})),
                      NULL);
    assert_plays(game, "interact Knock; try interact Knock; use Key; use Key; undo; undo; use Key",
                 "Tap.|<refused>|Click.|Nothing happens.|Click.");
    assert_plays(game, "interact Wait; interact Knock; choose Hard; try interact Knock",
                 "Bang.|<refused>");
    end_game(game);
}

TEST(a_conversation_is_a_jump_that_can_loop) {
    TestGame *game = start_game(HALL(STRINGIZE("Conversations": {"Hub": {
            "Description": "Well?",
            "Options": {"Ask": {"Once": true, "Result": "Hm.~~~Hub"}, "Bye": "",
                        "More": {"Description": "Yes?", "Options": {"Back": "~~~hub"}}}}},),
        STRINGIZE("Interact": {"Talk": "Ahem.~~~Hub"})), NULL);
    assert_plays(game, "interact Talk; choose Ask", "Ahem.|Hm.");
    for (int round = 0; round < 20; round++) {
        assert_plays(game, "choose More; choose Back", "");
    }
    assert_scene(game, "Well? [choose Bye|choose More]");
    assert_plays(game, "choose Bye", "");
    assert_state(game, "Hall/%%%0");
    end_game(game);
}

TEST(each_write_is_clamped) {
    TestGame *game = start_game(HALL(STRINGIZE("Variables": {"hp": {"Start": "3", "Min": 0, "Max": 5}, "mood": "calm", "code": "12"},),
        STRINGIZE("Interact": {"Both": "~~hp+=10, HP -= 1.5", "Set": "~~hp=-4,mood=very cross",
                               "Odd": "~~e=mc2"})),
        NULL);
    assert_plays(game, "print hp; interact Both; print hp; interact Set; print hp; print mood",
                 "3|3.5|0|very cross");
    assert_plays(game, "interact Odd; expect reached(e=mc2) and code = `12`", "");
    qs_Variable hp = qs_game_variable(qs_build_game(game->build), "HP");
    assert_int_equal(qs_play_set(game->play, hp, (qs_Value){.number = 9 * QS_ONE}), QS_OK);
    assert_int_equal(qs_play_set(game->play, hp, (qs_Value){.text = "full"}), QS_REFUSED);
    assert_int_equal(qs_play_get(game->play, hp).number, 5 * QS_ONE);
    end_game(game);
}

TEST(any_text_shows_variables_and_keeps_other_braces) {
    TestGame *game = start_game(HALL(STRINGIZE("Variables": {"n": 2.50}, "Intro Messages": "{N} {x} {{n}} {n + 1} {",
                  "Title": "T{n}", "Menu Message": "M{n}", "Starting Position": "~Key",
                  "Item Dictionary": {"Key": "K{n}"}, "End Game Dictionary": {"End": "E{n}"},),
                            STRINGIZE("Description": "D{n}", "Move": {"Pay {n}": "~~n+=1", "Stop": "~~~End"})),
                            NULL);
    assert_plays(game, "move Pay 2.5; move Pay {n}", "2.5 {x} {2.5} {n + 1} {");
    assert_scene(game, "D4.5 [move Pay 4.5|move Stop|use Key]");
    size_t count;
    assert_string_equal(qs_play_options(game->play, &count)[2].detail, "K4.5");
    assert_plays(game, "move Stop", "<ending End>");
    assert_scene(game, "E4.5 []");
    qs_GameInfo info = qs_game_info(qs_build_game(game->build));
    assert_string_equal(info.title, "T2.5");
    assert_string_equal(info.menu_message, "M2.5");
    end_game(game);
}

TEST(includes_merge_once_each_from_their_own_folder) {
    TestGame *game = start_build(BUILD_FILES(
        "game.json",
        HALL("`Include`: [`parts/a.json`, `./b.json`],", "`Move`: {`Down`: `~Key~~Cellar`}"),
        "parts/a.json", "{`Include`: [`../b.json`, `../game.json`], `Scripts`: [`a.blox`]}",
        "parts/a.blox", "[on visit Cellar] [say `Drip.`]", "b.json",
        "{`Title`: `B`, `Item Dictionary`: {`Key`: ``}, `Location Dictionary`: {`Cellar`: {}}}"));
    assert_string_equal(diagnostics_of(game->build), "");
    assert_string_equal(qs_game_info(qs_build_game(game->build)).title, "B");
    assert_plays(game, "move Down", "Drip.");
    assert_state(game, "Cellar/Hall%Key%%0");
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(the_long_form_goes_messages_result_run),
          cmocka_unit_test(once_belongs_to_one_option_of_one_version),
          cmocka_unit_test(a_conversation_is_a_jump_that_can_loop),
          cmocka_unit_test(each_write_is_clamped),
          cmocka_unit_test(any_text_shows_variables_and_keeps_other_braces),
          cmocka_unit_test(includes_merge_once_each_from_their_own_folder))
