// Every game in the project, with each of its play scripts.
#pragma once

#include "app/app.h"
#include "app/files.h"
#include "support/games.h"

#include <glob.h>

typedef void ScriptCheck(const char *folder, Lines script);

// With `one_each`, only the shortest script of each game.
static inline void for_each_script(ScriptCheck *check, bool one_each) {
    glob_t games;
    assert_int_equal(glob("examples/*/tests/..", 0, NULL, &games), 0);
    assert_int_equal(glob("templates/*/tests/..", GLOB_APPEND, NULL, &games), 0);
    assert_int_equal(glob("tests/fuzz/*/tests/..", GLOB_APPEND, NULL, &games), 0);
    Arena arena;
    qs_arena_init(&arena, heap);
    for (size_t i = 0; i < games.gl_pathc; i++) {
        Lines paths = find_files(&arena, folder_of(&arena, games.gl_pathv[i]), "*.play");
        Lines shortest = {0};
        for (uint32_t j = 0; j < paths.count; j++) {
            Slice text;
            Lines script = {0};
            assert_true(read_file(&arena, paths.items[j], &text));
            for (Slice line; qs_split(&text, "\n", &line);) {
                ARENA_PUSH(&arena, script, qs_copy_text(&arena, line));
            }
            shortest = j == 0 || script.count < shortest.count ? script : shortest;
            if (!one_each) {
                check(games.gl_pathv[i], script);
            }
        }
        if (one_each && shortest.count > 0) {
            check(games.gl_pathv[i], shortest);
        }
    }
    qs_arena_release(&arena);
    globfree(&games);
}
