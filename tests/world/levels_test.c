// How a level's file becomes its tiles and objects, and how a story and its triggers meet.
#include "support/games.h"

static void check(const char *json, const char *script, const char *commands, const char *log) {
    TestGame *game = start_game(json, script);
    assert_plays(game, commands, log);
    end_game(game);
}

TEST(legend_keys_are_compared_exactly) {
    check("{`Levels`: {`L`: {`Map`: [`.#wé.`, `.W..`],"
          " `Legend`: {`#`: {`Asset`: `grass`}, `w`: {`Solid`: true}, `é`: {`Solid`: true}}}}}",
          NULL, "try walk 2,0; try walk 3,0; try walk 4,1; walk 1,1; walk 3,1; print Player.x",
          "<refused>|<refused>|<refused>|3.5");
}

TEST(a_legend_entry_with_a_class_places_objects) {
    check("{`Classes`: {`Coin`: {`Asset`: `coin`}, `Rock`: {`Solid`: true}},"
          " `Levels`: {`L`: {`Map`: [`r.cc`, `...r`], `Legend`: {"
          "`c`: {`Class`: `Coin`, `Asset`: `sand`}, `r`: {`Class`: `Rock`, `Asset`: `rock`}}}}}",
          NULL, "print sum(x of Coin,$coin); print count(Rock,$rock); print Player.x", "6|2|1.5");
}

TEST(a_later_class_wins_over_an_earlier) {
    check("{`Classes`: {`Base`: {`Variables`: {`a`: 1, `b`: 1, `c`: 1, `d`: 1}},"
          " `Left`: {`Is`: [`Base`], `Variables`: {`b`: 2, `c`: 2, `d`: 2}},"
          " `Right`: {`Is`: [`Base`], `Variables`: {`c`: 3, `d`: 3}}},"
          " `Levels`: {`L`: {`Map`: [`..`], `Objects`: [{`Name`: `X`, `Class`: [`Left`, `Right`],"
          " `At`: [1, 0], `Variables`: {`d`: 4}}]}}}",
          NULL, "print X.a * 1000 + X.b * 100 + X.c * 10 + X.d; print count(Base,Left,Right)",
          "1234|1");
}

TEST(the_player_starts_at_their_object_or_else_in_the_area_start) {
    static const char game[] =
        "{`Scripts`: [`main.blox`], `Levels`: {"
        "`A`: {`Map`: [`....`], `Areas`: {`Start`: [2, 0, 2, 1]}},"
        "`B`: {`Map`: [`....`], `Areas`: {`Start`: [2, 0, 2, 1]}, `Objects`: [{`Class`: `Player`,"
        " `At`: [1, 0], `Variables`: {`health`: 9, `luck`: 7}, `Groups`: [`Lucky`]}]}}}";
    check(game, "[on signal go] [result `~~~B`]",
          "print Player.x; signal go; print Player.x; print Lucky.health; print Player.luck",
          "3|1.5|3|7");
}

TEST(a_whole_name_is_tried_before_a_level_and_an_area) {
    check("{`Location Dictionary`: {`Hall`: {`Description`: ``, `Move`: {`Go`: `~~~L@Door`}},"
          " `L@Door`: {`Description`: `Not the level.`}},"
          " `Levels`: {`L`: {`Map`: [`..`], `Areas`: {`Door`: [1, 0, 1, 1]}}}}",
          NULL, "move Go; print at(L)", "0");
}

TEST(an_option_runs_a_trigger_after_its_result) {
    check("{`Variables`: {`n`: 0}, `Scripts`: [`main.blox`], `Location Dictionary`: {"
          "`Hall`: {`Description`: ``, `Interact`: {`Ring`: {`Messages`: [`one`],"
          " `Result`: `two~~n+=1~L`, `Run`: `Bell`}}}}, `Levels`: {`L`: {`Map`: [`..`]}}}",
          "[on change n] [say `four`]\n"
          "[name Bell] [say `three {n} {count(Player)}`] [wait 1] [say `five`]",
          "interact Ring; wait 1", "one|two|three 1 1|four|five");
}

TEST(a_requirement_of_an_option_sees_the_level) {
    check("{`Conversations`: {`C`: {`Description`: ``, `Options`: {`No`: ``,"
          " `Yes`: {`Requires`: `Player.x > 1`, `Result`: `Fine.`}}}},"
          " `Levels`: {`L`: {`Map`: [`..`], `Script`: `main.blox`}}}",
          "[on signal a] [talk C]",
          "signal a; try choose Yes; choose No; walk 1,0; signal a; choose Yes", "<refused>|Fine.");
}

TEST(a_save_in_the_middle_of_a_cutscene_plays_on) {
    TestGame *game = start_folder("examples/western");
    play_lines(game, "touch Sheriff; attack Bottle; attack Bottle; attack Bottle; wait 5; save 1");
    const char *rest = play_lines(game, "wait 9; print Player.control");
    assert_contains(rest, "Banker: The payroll!");
    assert_plays(game, "load 1; wait 9; print Player.control", rest);
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(legend_keys_are_compared_exactly),
          cmocka_unit_test(a_legend_entry_with_a_class_places_objects),
          cmocka_unit_test(a_later_class_wins_over_an_earlier),
          cmocka_unit_test(the_player_starts_at_their_object_or_else_in_the_area_start),
          cmocka_unit_test(a_whole_name_is_tried_before_a_level_and_an_area),
          cmocka_unit_test(an_option_runs_a_trigger_after_its_result),
          cmocka_unit_test(a_requirement_of_an_option_sees_the_level),
          cmocka_unit_test(a_save_in_the_middle_of_a_cutscene_plays_on))
