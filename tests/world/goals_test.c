// A level's `Goals` and `Light`.
#include "support/games.h"

#include "runtime/world/goals.h"

#include <stdio.h>

static const char errand[] =
    "{`Variables`: {`bells`: 0}, `Classes`: {`Bell`: {`Variables`: {`rung`: 0}}},"
    " `Levels`: {`L`: {`Script`: `main.blox`, `Map`: [`b..p.b`],"
    " `Legend`: {`b`: {`Class`: `Bell`}, `p`: {`Class`: `Player`}}, `Goals`: ["
    "{`Requires`: `bells < 2`, `Text`: `{bells} rung: {button(use)}`, `Target`: `Bell,rung=0`},"
    "{`Requires`: `time < 9`, `Text`: `Wait.`}]}}}";
static const char ringing[] = "[on use Bell] [set rung of Self to 1] [add 1 to bells]";

static void assert_goal(TestGame *game, const char *text, int column) {
    assert_string_equal(qs_play_scene(game->play).description, text);
    uint32_t slot = qs_goal_target(game->play, qs_current_goal(game->play));
    assert_int_equal(slot == NONE ? -1 : current_world(game->play)->xs[slot] / TILE, column);
}

TEST(the_first_goal_that_holds_points_to_its_nearest_match) {
    TestGame *game = start_game(errand, ringing);
    assert_goal(game, "0 rung: E", 5);
    play_lines(game, "touch Bell,x>3");
    assert_goal(game, "1 rung: E", 0);
    play_lines(game, "touch Bell,x<3");
    assert_goal(game, "Wait.", -1);
    play_lines(game, "undo");
    assert_goal(game, "1 rung: E", 0);
    play_lines(game, "touch Bell,x<3; wait 9");
    assert_null(qs_current_goal(game->play));
    assert_string_equal(qs_play_scene(game->play).description, "");
    end_game(game);
}

static void assert_refused(const char *keys, const char *complaint) {
    char json[256];
    snprintf(json, sizeof json, "{`Levels`: {`L`: {`Map`: [`.`], %s}}}", keys);
    qs_Build *build = BUILD_FILES("game.json", json);
    assert_null(qs_build_game(build));
    assert_non_null(strstr(diagnostics_of(build), complaint));
    qs_build_destroy(build);
}

TEST(mistakes_are_named) {
    assert_refused("`Goals`: [{`Target`: `Player`}]", "a goal needs 'Text'");
    assert_refused("`Goals`: [`Go.`]", "dictionary");
    assert_refused("`Goals`: [{`Text`: `Go.`, `Target`: `Plyer`}]", "did you mean 'Player'");
    assert_refused("`Goals`: [{`Text`: `Go.`, `Target`: `All,random(1)`}]", "random");
    assert_refused("`Light`: `dusk`", "should be a colour such as");
}

TEST(a_level_keeps_its_light) {
    TestGame *game = start_game("{`Levels`: {`L`: {`Map`: [`.`], `Light`: `#48f`}}}", NULL);
    assert_int_equal(current_world(game->play)->level->light, 0x4488FF);
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(the_first_goal_that_holds_points_to_its_nearest_match),
          cmocka_unit_test(mistakes_are_named), cmocka_unit_test(a_level_keeps_its_light))
