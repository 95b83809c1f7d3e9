// A player who has joined leaves again.
#include "support/games.h"

static TestGame *start_shop(void) {
    return start_game(
        "{`Craft Items`: [`Log`], `Scripts`: [`main.blox`], `Starting Position`: `Shop`,"
        " `Worktops`: [{`Name`: `Table`}, {`Name`: `Woodpile`, `Gives`: `Log`}, {`Name`: `Bin`, "
        "`Role`: `bin`}],"
        " `Levels`: {`Yard`: {`Map`: [`...`]}, `Shop`: {`Map`: [`.....`, `.....`], `Objects`: ["
        "  {`Class`: `Player`, `At`: [0, 1]}, {`Class`: `Woodpile`, `At`: [0, 0]},"
        "  {`Class`: `Bin`, `At`: [2, 0]}, {`Class`: `Table`, `At`: [4, 0]}]}}}",
        "[on signal out] [result `~~~Yard`]\n[on signal back] [result `~~~Shop`]");
}

static void assert_save_is_whole(TestGame *game) {
    TestGame *twin = start_shop();
    const char *json;
    assert_int_equal(qs_play_save_json(game->play, &json), QS_OK);
    assert_int_equal(qs_play_load_json(twin->play, json, strlen(json)), QS_OK);
    assert_true(qs_play_hash(twin->play) == qs_play_hash(game->play));
    assert_plays(twin, "print 0", "0");
    end_game(twin);
}

TEST(the_last_to_join_leaves_every_level_and_can_join_again) {
    TestGame *game = start_shop();
    assert_plays(game, "try leave; player 3; signal out; leave; print count(Player)",
                 "<refused>|2");
    assert_plays(game, "walk 2,0; signal back; print count(Player)", "2");
    assert_save_is_whole(game);
    assert_plays(game, "leave; try leave; print count(Player); undo; print count(Player)",
                 "<refused>|1|2");
    assert_plays(game, "player 3; take Woodpile; signal out; print count(Player)", "3");
    assert_save_is_whole(game);
    end_game(game);
}

TEST(what_they_carry_goes_to_free_hands_or_else_a_worktop) {
    TestGame *game = start_shop();
    assert_plays(game, "player 2; take Woodpile; leave; print carrying(Log)", "1");
    assert_plays(
        game, "player 2; print carrying(Log); take Woodpile; leave; print any(Table,holding(Log))",
        "0|1");
    assert_save_is_whole(game);
    end_game(game);
}

TEST(one_who_never_acted_leaves_no_trace) {
    TestGame *game = start_shop();
    uint64_t hash = qs_play_hash(game->play);
    assert_plays(game, "player 2; leave", "");
    assert_true(qs_play_hash(game->play) == hash);
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(the_last_to_join_leaves_every_level_and_can_join_again),
          cmocka_unit_test(what_they_carry_goes_to_free_hands_or_else_a_worktop),
          cmocka_unit_test(one_who_never_acted_leaves_no_trace))
