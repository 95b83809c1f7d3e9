// Fails each allocation in turn. The failure must be reported or do no harm, and nothing may leak.
#include "story/shipped.h"
#include "support/meter.h"

// Goes round until the meter's countdown outlasts the body.
#define EACH_FAILURE(meter)                                                                        \
    for (int64_t failing = 1;                                                                      \
         (failing == 1 || (meter).countdown <= 0) && ((meter).countdown = failing); failing++)

static void check_build(const char *folder, Lines script) {
    (void)script;
    Meter meter = {0};
    EACH_FAILURE(meter) {
        qs_Build *build = qs_build(&(qs_BuildDef){.path = folder, .allocator = metered(&meter)});
        assert_true(meter.countdown > 0 ? build && qs_build_game(build) : !build);
        qs_build_destroy(build);
        assert_int_equal(meter.bytes, 0);
    }
}

TEST(building) {
    for_each_script(check_build, true);
}

TEST(compiling_a_query) {
    Meter meter = {0};
    qs_Build *build =
        qs_build(&(qs_BuildDef){.path = "tests/fuzz/game", .allocator = metered(&meter)});
    size_t bytes = meter.bytes;
    const char *const texts[] = {"count(Man,$a*,money>1) + has(CLÉ) > (mood = \"new\")",
                                 "has(Lmap)"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        EACH_FAILURE(meter) {
            qs_Query *query = qs_query_compile(qs_build_game(build), QS_QUERY_EXPRESSION, texts[i]);
            assert_true(meter.countdown > 0 ? query && !qs_query_error(query) == (i == 0) : !query);
            qs_query_destroy(query);
            assert_int_equal(meter.bytes, bytes);
        }
    }
    qs_build_destroy(build);
}

static void note_lack_of_memory(void *context, const qs_Event *event) {
    *(bool *)context |= event->kind == QS_EVENT_ERROR && strstr(event->text, "out of memory");
}

// The hash at the end, or 0 if a lack of memory was reported. A play that ran out can be rescued.
static uint64_t play_through(const TestGame *game, Lines script, Meter *meter) {
    qs_Play *play;
    if (qs_play_start(qs_build_game(game->build),
                      &(qs_PlayDef){.seed = 1, .allocator = metered(meter)}, &play) != QS_OK) {
        return 0;
    }
    bool ran_out = false;
    Runner *runner = qs_runner_create(
        &(RunnerDef){.play = play, .listener = {note_lack_of_memory, .context = &ran_out}});
    for (uint32_t i = 0; i < script.count && !ran_out; i++) {
        if (qs_runner_do(runner, script.items[i]) == OUTCOME_FAILED && !ran_out) {
            fail_msg("'%s' failed, and not for a lack of memory", script.items[i]);
        }
    }
    uint64_t hash = ran_out || qs_play_roll(play, 0) == QS_OUT_OF_MEMORY ? 0 : qs_play_hash(play);
    if (meter->countdown <= 0) {
        assert_int_equal(qs_play_copy(play, game->play), QS_OK);
        assert_int_equal(qs_play_hash(play), qs_play_hash(game->play));
    }
    qs_runner_destroy(runner);
    qs_play_destroy(play);
    return hash;
}

static void check_play(const char *folder, Lines script) {
    TestGame *game = start_folder(folder);
    Meter meter = {0};
    uint64_t expected = play_through(game, script, &meter);
    assert_int_not_equal(expected, 0);
    EACH_FAILURE(meter) {
        uint64_t hash = play_through(game, script, &meter);
        assert_true(hash == expected || (hash == 0 && meter.countdown <= 0));
        assert_int_equal(meter.bytes, 0);
    }
    end_game(game);
}

TEST(playing) {
    for_each_script(check_play, true);
}

static void check_save_and_load(const char *folder, Lines script) {
    TestGame *game = start_folder(folder);
    for (uint32_t i = 0; i < script.count / 2; i++) {
        play_lines(game, script.items[i]);
    }
    const char *json, *again;
    assert_int_equal(qs_play_save_json(game->play, &json), QS_OK);
    Meter meter = {0};
    for (int64_t failing = 1; meter.countdown <= 0; failing++) {
        qs_Play *play;
        meter.countdown = 0;
        assert_int_equal(qs_play_start(qs_build_game(game->build),
                                       &(qs_PlayDef){.allocator = metered(&meter)}, &play),
                         QS_OK);
        uint64_t before = qs_play_hash(play);
        meter.countdown = failing;
        qs_Status loaded = qs_play_load_json(play, json, strlen(json));
        qs_Status saved = loaded == QS_OK ? qs_play_save_json(play, &again) : loaded;
        assert_int_equal(saved, meter.countdown > 0 ? QS_OK : QS_OUT_OF_MEMORY);
        assert_int_equal(qs_play_hash(play), loaded == QS_OK ? qs_play_hash(game->play) : before);
        assert_true(saved != QS_OK || strcmp(again, json) == 0);
        qs_play_destroy(play);
        assert_int_equal(meter.bytes, 0);
    }
    end_game(game);
}

TEST(saving_and_loading) {
    for_each_script(check_save_and_load, true);
}

TEST(keeping_slots_and_undo) {
    TestGame *game = start_folder("templates/story");
    Meter meter = {0};
    EACH_FAILURE(meter) {
        Runner *runner =
            qs_runner_create(&(RunnerDef){.play = game->play, .allocator = metered(&meter)});
        const char *const lines[] = {"save 1", "move Walk to the orchard", "undo",
                                     "expect at(Mill Yard)", "load 1"};
        size_t done = 0;
        while (runner && done < COUNT_OF(lines) &&
               qs_runner_do(runner, lines[done]) != OUTCOME_FAILED) {
            done++;
        }
        assert_true(done == COUNT_OF(lines) || meter.countdown <= 0);
        qs_runner_destroy(runner);
        assert_int_equal(meter.bytes, 0);
        assert_int_equal(qs_play_load_string(game->play, "Mill Yard/%%%0"), QS_OK);
    }
    end_game(game);
}

RUN_TESTS(cmocka_unit_test(building), cmocka_unit_test(compiling_a_query),
          cmocka_unit_test(playing), cmocka_unit_test(saving_and_loading),
          cmocka_unit_test(keeping_slots_and_undo))
