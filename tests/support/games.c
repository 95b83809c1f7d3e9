#include "support/games.h"

#include <stdio.h>

enum { MOST_FILES = 64 };

static const char *with_quotes(Arena *arena, const char *text) {
    char *copy = (char *)qs_copy_text(arena, slice_of(text));
    for (char *at = copy; (at = strchr(at, '`'));) {
        *at = '"';
    }
    return copy;
}

qs_Build *build_files(const char *const *pairs) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    qs_File files[MOST_FILES];
    size_t count = 0;
    for (; pairs[2 * count] && pairs[2 * count + 1]; count++) {
        files[count] = (qs_File){pairs[2 * count], with_quotes(&arena, pairs[2 * count + 1]),
                                 strlen(pairs[2 * count + 1])};
    }
    qs_Build *build = qs_build(&(qs_BuildDef){.files = files, .file_count = count});
    qs_arena_release(&arena);
    return build;
}

const char *diagnostics_of(const qs_Build *build) {
    static char text[8192];
    size_t count;
    const qs_Diagnostic *all = qs_build_diagnostics(build, &count);
    text[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, "%s:%u:%u %s: %s\n",
                       all[i].where.file ? all[i].where.file : "", all[i].where.line,
                       all[i].where.column, all[i].code, all[i].text);
    }
    return text;
}

static Buffer *next_entry(TestGame *game) {
    qs_append_text(&game->log, game->log.bytes.count > 0 ? "|" : "");
    return &game->log;
}

static void log_event(void *context, const qs_Event *event) {
    if (event->kind == QS_EVENT_MESSAGE) {
        qs_append_format(next_entry(context), "%s%s%s", event->name ? event->name : "",
                         event->name ? ": " : "", event->text);
    } else if (event->kind == QS_EVENT_ENDING || event->kind == QS_EVENT_EMIT) {
        qs_append_format(next_entry(context), "<%s %s>",
                         event->kind == QS_EVENT_EMIT ? "emit" : "ending", event->name);
    } else if (event->kind == QS_EVENT_ERROR || event->kind == QS_EVENT_WARNING) {
        qs_append_format(next_entry(context), "<%s>", event->name);
    }
}

static void log_value(void *context, qs_Value value) {
    NumberText number = qs_number_text(value.number);
    qs_append_text(next_entry(context), value.text ? value.text : number.text);
}

static void log_refusal(void *context, const char *reason) {
    (void)reason;
    qs_append_text(next_entry(context), "<refused>");
}

TestGame *start_build(qs_Build *build) {
    if (!qs_build_game(build)) {
        fail_msg("%s", diagnostics_of(build));
    }
    TestGame *game = qs_allocate(&(qs_Allocator){0}, sizeof *game);
    qs_arena_init(&game->arena, (qs_Allocator){0});
    game->build = build;
    game->log.allocator = &game->arena.allocator;
    assert_int_equal(qs_play_start(qs_build_game(build), &(qs_PlayDef){.seed = 1}, &game->play),
                     QS_OK);
    game->runner = qs_runner_create(&(RunnerDef){
        .play = game->play,
        .listener = {
            .event = log_event, .value = log_value, .refused = log_refusal, .context = game}});
    return game;
}

TestGame *start_game(const char *json, const char *script) {
    return start_build(BUILD_FILES("game.json", json, "main.blox", script));
}

TestGame *start_folder(const char *path) {
    return start_build(qs_build(&(qs_BuildDef){.path = path}));
}

void end_game(TestGame *game) {
    qs_runner_destroy(game->runner);
    qs_play_destroy(game->play);
    qs_build_destroy(game->build);
    qs_arena_release(&game->arena);
    qs_release(&(qs_Allocator){0}, game, sizeof *game);
}

const char *play_lines(TestGame *game, const char *commands) {
    Slice rest = slice_of(with_quotes(&game->arena, commands));
    for (Slice line;
         qs_split(&rest, "; ", &line) &&
         qs_runner_do(game->runner, qs_copy_text(&game->arena, line)) != OUTCOME_FAILED;) {
    }
    const char *log = qs_copy_text(&game->arena, buffer_slice(&game->log));
    game->log.bytes.count = 0;
    return log;
}
