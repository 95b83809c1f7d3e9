// Every game in the project, with its play scripts.
#pragma once

#include "app/app.h"
#include "app/files.h"
#include "support/games.h"

#include <glob.h>

typedef struct ShippedGame {
    const char *folder;
    LIST(Lines) scripts;
    Lines shortest;
} ShippedGame;

typedef LIST(ShippedGame) ShippedGames;

static inline Lines read_script(Arena *arena, const char *path) {
    Slice text;
    Lines script = {0};
    assert_true(read_file(arena, path, &text));
    for (Slice line; qs_split(&text, "\n", &line);) {
        ARENA_PUSH(arena, script, qs_copy_text(arena, line));
    }
    return script;
}

static inline ShippedGames shipped_games(Arena *arena) {
    glob_t found;
    assert_int_equal(glob("examples/*/tests", 0, NULL, &found), 0);
    assert_int_equal(glob("templates/*/tests", GLOB_APPEND, NULL, &found), 0);
    assert_int_equal(glob("tests/fuzz/*/tests", GLOB_APPEND, NULL, &found), 0);
    ShippedGames games = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *tests = found.gl_pathv[i];
        ShippedGame game = {.folder = folder_of(arena, tests)};
        Lines paths = find_files(arena, tests, "*.play");
        for (uint32_t j = 0; j < paths.count; j++) {
            Lines script = read_script(arena, paths.items[j]);
            ARENA_PUSH(arena, game.scripts, script);
            game.shortest = j == 0 || script.count < game.shortest.count ? script : game.shortest;
        }
        assert_true(paths.count > 0);
        ARENA_PUSH(arena, games, game);
    }
    globfree(&found);
    return games;
}

typedef void ScriptCheck(const char *folder, Lines script);

// With `one_each`, only the shortest script of each game.
static inline void for_each_script(ScriptCheck *check, bool one_each) {
    Arena arena;
    qs_arena_init(&arena, heap);
    ShippedGames games = shipped_games(&arena);
    for (uint32_t i = 0; i < games.count; i++) {
        const ShippedGame *game = &games.items[i];
        for (uint32_t j = 0; j < (one_each ? 1 : game->scripts.count); j++) {
            check(game->folder, one_each ? game->shortest : game->scripts.items[j]);
        }
    }
    qs_arena_release(&arena);
}
