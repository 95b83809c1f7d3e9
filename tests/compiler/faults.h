#pragma once

#include "support/games.h"
#include "support/inline_json.h"

// Builds files given as for BUILD_FILES, in which one ^ marks where the fault is. The first
// diagnostic must stand there, with that code and with those words in its text.
#define assert_fault(code, words, ...)                                                             \
    check_fault(code, words, (const char *[]){"game.json", __VA_ARGS__, NULL}, __FILE__, __LINE__)

static inline void check_fault(const char *code, const char *words, const char **pairs,
                               const char *file, int line) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    size_t marked = 1;
    while (!strchr(pairs[marked], '^')) {
        marked += 2;
    }
    const char *mark = strchr(pairs[marked], '^');
    qs_Where where = {pairs[marked - 1], 1, 1};
    for (const char *at = pairs[marked]; at < mark; at++) {
        where.line += *at == '\n';
        where.column = *at == '\n' ? 1 : where.column + !is_continuation_byte(*at);
    }
    pairs[marked] =
        qs_format(&arena, "%.*s%s", SLICE_ARGS(slice_between(pairs[marked], mark)), mark + 1);

    qs_Build *build = build_files(pairs);
    const char *all = diagnostics_of(build);
    const char *first = qs_format(&arena, "\n%.*s", (int)strcspn(all, "\n"), all);
    check_contains(first,
                   qs_format(&arena, "\n%s:%u:%u %s: ", where.file, where.line, where.column, code),
                   file, line);
    check_contains(first, words, file, line);
    qs_build_destroy(build);
    qs_arena_release(&arena);
}
