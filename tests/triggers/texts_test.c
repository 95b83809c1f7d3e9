// Texts that are made in play.
#include "support/games.h"
#include "support/meter.h"

#include <questsmith/world.h>

static const char game_json[] =
    "{`Variables`: {`s`: `a`, `t`: ``, `n`: 0}, `Classes`: {`Sign`: {`Variables`: {`words`: ``}}},"
    " `Levels`: {`L`: {`Map`: [`..`], `Script`: `main.blox`, `Objects`: [{`Class`: `Sign`, `At`: "
    "[1, 0]}]}}}";

TEST(a_growing_text_takes_memory_only_for_what_is_held) {
    TestGame *game = start_game(game_json, "[on every 0.01] [set s to `{s}a`]");
    Meter meter = {0};
    qs_Play *play;
    qs_play_start(qs_build_game(game->build), &(qs_PlayDef){.allocator = metered(&meter)}, &play);
    for (int tick = 0; tick < 6000; tick++) {
        assert_int_equal(qs_play_tick(play, NULL), QS_OK);
    }
    assert_in_range(meter.peak, 6000, 200000); // all 6,000 texts would take 18 MB
    qs_play_destroy(play);
    assert_int_equal(meter.bytes, 0);
    end_game(game);
}

TEST(held_texts_keep_their_words_and_stay_equal) {
    TestGame *game = start_game(game_json, "[on every 0.01] [add 1 to n] [set s to `tick {n}`]\n"
                                           "[on true n = 50] [set words of Sign to s]\n"
                                           "[on true n = 300] [set t to s]\n"
                                           "[on signal a] [set s to `tick {50}`]");
    assert_plays(game,
                 "wait 20; print s; print t; print Sign.words; signal a; print s = Sign.words",
                 "tick 1200|tick 300|tick 50|1");
    assert_plays(game, "undo; undo; wait 6; print t; print Sign.words", "tick 300|tick 50");
    end_game(game);
}

TEST(a_text_is_cut_at_its_limit_between_characters) {
    TestGame *game =
        start_game(game_json, "[on start] [set s to `€`]\n[on signal a] [set s to `{s}{s}`]");
    for (int i = 0; i < 18; i++) {
        assert_plays(game, "signal a", "");
    }
    assert_plays(game, "signal a", "<limit>");
    assert_int_equal(strlen(play_lines(game, "print s")), 1024 * 1024 / 3 * 3);
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(a_growing_text_takes_memory_only_for_what_is_held),
          cmocka_unit_test(held_texts_keep_their_words_and_stay_equal),
          cmocka_unit_test(a_text_is_cut_at_its_limit_between_characters))
