// Saves that are loaded after the game has been edited.
#include "support/editions.h"

#define GAME(level, more, objects)                                                                 \
    "{" more " `Variables`: {`n`: 0}, `Classes`: {`Man`: {`Is`: [`Character`]}, `Coin`: {}},"      \
    " `Levels`: {`" level "`: {`Map`: [`......`], `Script`: `main.blox`, `Objects`: [" objects     \
    "]}}}"
#define BART "{`Name`: `Bart`, `Class`: `Man`, `At`: [2, 0]}"
#define COIN(x) "{`Class`: `Coin`, `At`: [" #x ", 0]}"

TEST(a_waiting_run_outlives_edits_to_other_rows_and_to_its_layout) {
    TestGame *game = carry_over(
        start_game(GAME("L", "", BART), "[on use Man] [each Man] [wait 2] [say `a` as It] [end]"),
        "touch Bart; wait 1",
        start_game(
            GAME("L", "", COIN(5) "," BART),
            "[on start] [wait 9]\n[on use  Man]\n  [each Man] [wait 2] [say `a` as It] [end]"));
    assert_plays(game, "wait 0.9; print 0; wait 0.1", "0|Bart: a");
    end_game(game);
}

TEST(a_named_trigger_stays_used_up_when_it_is_edited) {
    TestGame *game = carry_over(
        start_game(GAME("L", "", ""), "[name T] [once] [on signal a] [say `a`]"), "signal a",
        start_game(GAME("L", "", ""), "[name T] [once] [on signal a] [say `b`]\n"
                                      "[on true n = 0] [say `new`]"));
    assert_plays(game, "signal a", "new");
    end_game(game);
}

TEST(new_objects_appear_and_removed_ones_stay_away) {
    static const char script[] = "[on meet Coin] [remove Self]";
    TestGame *game = carry_over(start_game(GAME("L", "", COIN(1) "," COIN(4)), script), "walk 2,0",
                                start_game(GAME("L", "", COIN(5) "," COIN(4) "," COIN(1)), script));
    assert_plays(game, "print sum(x of Coin); print Player.x", "10|2.5");
    end_game(game);
}

TEST(an_object_that_the_game_has_lost_is_dropped_with_the_orders_aimed_at_it) {
    static const char script[] = "[on start] [spawn Man at 5,0] [attack Man,first(1) with Man]";
    TestGame *game = carry_over(start_game(GAME("L", "", BART), script), "wait 0.1",
                                start_game(GAME("L", "", ""), script));
    assert_plays(game, "wait 9; print count(Man); print Man.health", "<save-dropped>|1|3");
    end_game(game);
}

TEST(renamed_levels_and_objects_keep_their_state) {
    TestGame *game = carry_over(
        start_game(GAME("L", "", BART), "[on start] [hurt Man by 1] [wait 2] [say `a`]"), "wait 1",
        start_game(GAME("Hall", "`Renamed`: {`L`: `Hall`, `Bart`: `Bert`},",
                        "{`Name`: `Bert`, `Class`: `Man`, `At`: [4, 0], `Variables`: {`age`: 40}}"),
                   "[on start] [hurt Man by 1] [wait 2] [say `a`]"));
    assert_plays(game, "print Bert.health; print Bert.x; print Bert.age; wait 1", "2|2.5|40|a");
    end_game(game);
}

TEST(a_player_whose_tile_is_now_a_wall_or_off_the_map_is_moved_to_the_start) {
    static const char *const maps[] = {"{`Levels`: {`L`: {`Map`: [`#..###`]}}}",
                                       "{`Levels`: {`L`: {`Map`: [`#..`]}}}"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        TestGame *game = carry_over(start_game("{`Levels`: {`L`: {`Map`: [`......`]}}}", NULL),
                                    "walk 5,0", start_game(maps[i], NULL));
        assert_plays(game, "print Player.x; walk 2,0", "<save-mended>|1.5");
        end_game(game);
    }
}

#define HALL(map)                                                                                  \
    start_game(                                                                                    \
        "{`Classes`: {`Man`: {`Is`: [`Character`]}, `Coin`: {}}, `Levels`: {`L`: {`Map`: [`" map   \
        "`],"                                                                                      \
        " `Script`: `main.blox`, `Objects`: [" BART "]}}}",                                        \
        "[on signal walk] [move Bart to 5,0]\n[on signal hide] [teleport Bart to 9,9]\n"           \
        "[on signal drop] [spawn Coin at 4,0]")

TEST(so_is_anyone_else_to_their_own_starting_place) {
    for (int has_hints = 0; has_hints < 2; has_hints++) {
        TestGame *game = (has_hints ? carry_over : carry_over_without_hints)(
            HALL("......"), "signal walk; wait 0.25", HALL("...#.."));
        assert_plays(game, "print Bart.x; wait 2; print Bart.x", "<save-mended>|2.5|2.5");
        end_game(game);
    }
    TestGame *game = carry_over(HALL("......"), "signal drop", HALL("..."));
    assert_plays(game, "print Coin.x", "<save-mended>|0.5");
    end_game(game);
}

TEST(one_whom_the_game_put_off_the_map_stays_there) {
    for (int has_hints = 0; has_hints < 2; has_hints++) {
        TestGame *game = (has_hints ? carry_over : carry_over_without_hints)(
            HALL("......"), "signal hide", HALL("...#.."));
        assert_plays(game, "print Bart.x", "9.5");
        end_game(game);
    }
}

RUN_TESTS(cmocka_unit_test(so_is_anyone_else_to_their_own_starting_place),
          cmocka_unit_test(one_whom_the_game_put_off_the_map_stays_there),
          cmocka_unit_test(a_waiting_run_outlives_edits_to_other_rows_and_to_its_layout),
          cmocka_unit_test(a_named_trigger_stays_used_up_when_it_is_edited),
          cmocka_unit_test(new_objects_appear_and_removed_ones_stay_away),
          cmocka_unit_test(an_object_that_the_game_has_lost_is_dropped_with_the_orders_aimed_at_it),
          cmocka_unit_test(renamed_levels_and_objects_keep_their_state),
          cmocka_unit_test(a_player_whose_tile_is_now_a_wall_or_off_the_map_is_moved_to_the_start))
