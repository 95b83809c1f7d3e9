// Seeded properties of saving, over every game in the project.
#include "app/game.h"
#include "story/shipped.h"
#include "support/wander.h"

static const char *snapshot_of(TestGame *game) {
    const char *json;
    assert_int_equal(qs_play_save_json(game->play, &json), QS_OK);
    return qs_copy_text(&game->arena, slice_of(json));
}

static void play_both(TestGame *original, TestGame *twin, const char *line) {
    assert_string_equal(play_lines(twin, line), play_lines(original, line));
    assert_string_equal(snapshot_of(twin), snapshot_of(original));
    assert_int_equal(qs_play_hash(twin->play), qs_play_hash(original->play));
}

static void restore(TestGame *twin, const char *json) {
    assert_int_equal(qs_play_load_json(twin->play, json, strlen(json)), QS_OK);
    assert_plays(twin, "", "");
    assert_string_equal(snapshot_of(twin), json);
}

// Of a long script, only so many lines are tested, and the rest are just played.
enum { MOST_LINES_TESTED = 40 };

static bool skips_line(TestGame *original, TestGame *twin, Lines script, uint32_t line) {
    bool skips = line % (script.count / MOST_LINES_TESTED + 1) != 0;
    if (skips) {
        assert_string_equal(play_lines(twin, script.items[line]),
                            play_lines(original, script.items[line]));
    }
    return skips;
}

// The twin is restored before each command that is tested.
static void check_lockstep(const char *folder, Lines script, uint32_t lines, int random_steps) {
    TestGame *original = start_folder(folder);
    TestGame *twin = start_folder(folder);
    Random random = {lines};
    play_both(original, twin, "");
    for (uint32_t i = 0; i < lines + (uint32_t)random_steps; i++) {
        if (i < lines && skips_line(original, twin, script, i)) {
            continue;
        }
        restore(twin, snapshot_of(original));
        play_both(original, twin,
                  i < lines ? script.items[i]
                            : random_command(&original->arena, &random, original->play));
    }
    end_game(original);
    end_game(twin);
}

// The script leads deep into the game, and from points along it play goes on at random.
static void check_lockstep_along(const char *folder, Lines script) {
    for (uint32_t third = 1; third <= 3; third++) {
        check_lockstep(folder, script, script.count * third / 3, 40);
    }
}

TEST(a_restored_play_stays_in_lockstep_with_its_original) {
    for_each_script(check_lockstep_along, true);
}

static const char *damage(Arena *arena, Random *random, const char *json) {
    static const char *const values[] = {"-1", "0", "7", "1e9", "0.5", "\"x\"", "[]", "{}", "[["};
    const char *start = strchr(json + random_below(random, strlen(json)), ':');
    if (!start || start[1] == '[' || start[1] == '{') {
        return qs_copy_text(arena, (Slice){json, random_below(random, strlen(json))});
    }
    return qs_format(arena, "%.*s:%s%s", SLICE_ARGS(slice_between(json, start)),
                     values[random_below(random, COUNT_OF(values))], start + strcspn(start, ",}"));
}

static void check_failed_loads(const char *folder, Lines script) {
    TestGame *original = start_folder(folder);
    TestGame *twin = start_folder(folder);
    Random random = {script.count};
    const char *earlier = snapshot_of(original);
    int failures = 0;
    play_both(original, twin, "");
    for (uint32_t i = 0; i < script.count; i++) {
        if (skips_line(original, twin, script, i)) {
            continue;
        }
        const char *json = damage(&twin->arena, &random, earlier);
        earlier = snapshot_of(original);
        if (qs_play_load_json(twin->play, json, strlen(json)) == QS_OK) {
            qs_play_load_json(twin->play, earlier, strlen(earlier));
            skip_events(twin->play);
        } else {
            assert_plays(twin, "", "<bad-save>");
            failures++;
        }
        play_both(original, twin, script.items[i]);
    }
    assert_true(failures > 0);
    end_game(original);
    end_game(twin);
}

TEST(a_failed_load_changes_nothing) {
    for_each_script(check_failed_loads, false);
}

TEST(a_save_string_holds_all_of_a_plain_story) {
    TestGame *original = start_folder("examples/adventure");
    TestGame *twin = start_folder("examples/adventure");
    Random random = {3};
    play_both(original, twin, "save 1");
    for (int step = 0; step < 3000; step++) {
        const char *misfit;
        const char *save = qs_play_save_string(original->play, &misfit);
        if (qs_play_scene(original->play).mode == QS_MODE_MENU) {
            assert_null(misfit);
            assert_int_equal(qs_play_load_string(twin->play, save), QS_OK);
        }
        play_both(original, twin,
                  qs_play_scene(original->play).ending
                      ? "load 1"
                      : random_command(&twin->arena, &random, twin->play));
    }
    end_game(original);
    end_game(twin);
}

RUN_TESTS(cmocka_unit_test(a_restored_play_stays_in_lockstep_with_its_original),
          cmocka_unit_test(a_failed_load_changes_nothing),
          cmocka_unit_test(a_save_string_holds_all_of_a_plain_story))
