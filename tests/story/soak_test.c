// Random play of every game in the project, with saves and loads on the way. For a long run,
// SOAK_COMMANDS says how many commands a game gets, and SOAK_GAMES is a part of the games' paths.
#include "story/shipped.h"
#include "support/wander.h"

#include <stdlib.h>

enum { SHORTEST_STRETCH = 250, MOST_STRETCHES = 200 };

static long commands_wanted(void) {
    const char *count = getenv("SOAK_COMMANDS");
    return count ? strtol(count, NULL, 10) : 2L * SHORTEST_STRETCH;
}

static const char *rare_command(Random *random) {
    static const char *const commands[] = {"try save 1",   "try save 2",   "try load 1",
                                           "try load 2",   "try undo",     "try open",
                                           "try wait 2.5", "try player 2", "try player 1"};
    return commands[random_below(random, COUNT_OF(commands))];
}

static void reload(TestGame *game) {
    uint64_t hash = qs_play_hash(game->play);
    const char *json;
    assert_int_equal(qs_play_save_json(game->play, &json), QS_OK);
    json = qs_copy_text(&game->arena, slice_of(json));
    assert_int_equal(qs_play_load_json(game->play, json, strlen(json)), QS_OK);
    assert_plays(game, "", "");
    assert_int_equal(qs_play_hash(game->play), hash);
}

// Follows the script part of the way, to get deep into the game, and then presses anything.
static void play_stretch(const char *folder, Lines script, long length, Random *random) {
    TestGame *game = start_folder(folder);
    uint32_t lines = random_below(random, script.count);
    for (uint32_t i = 0; i < lines; i++) {
        play_lines(game, script.items[i]);
    }
    for (long i = 0; i < length; i++) {
        const char *line = qs_play_scene(game->play).ending ? "try undo"
                           : random_below(random, 16) == 0
                               ? rare_command(random)
                               : random_command(&game->arena, random, game->play);
        const char *log = play_lines(game, line);
        if (qs_runner_saw_error(game->runner)) {
            fail_msg("%s, after '%s': %s", folder, line, log);
        }
        if (random_below(random, 25) == 0) {
            reload(game);
        }
    }
    end_game(game);
}

static void soak(const ShippedGame *game) {
    Random random = {1};
    long length = MAX(SHORTEST_STRETCH, commands_wanted() / MOST_STRETCHES);
    long commands = 0;
    for (; commands < commands_wanted(); commands += length) {
        Lines script = game->scripts.items[random_below(&random, game->scripts.count)];
        play_stretch(game->folder, script, length, &random);
    }
    print_message("%s: %ld random commands\n", game->folder, commands);
}

TEST(random_play_meets_no_error_and_every_state_survives_a_save) {
    Arena arena;
    qs_arena_init(&arena, heap);
    ShippedGames games = shipped_games(&arena);
    const char *only = getenv("SOAK_GAMES");
    for (uint32_t i = 0; i < games.count; i++) {
        if (!only || strstr(games.items[i].folder, only)) {
            soak(&games.items[i]);
        }
    }
    qs_arena_release(&arena);
}

RUN_TESTS(cmocka_unit_test(random_play_meets_no_error_and_every_state_survives_a_save))
