// Checks a game that a test writes inline, and plays every replay that comes of it.
#pragma once

#include "support/games.h"

#include "base/codes.h"
#include "check/check.h"

// Long enough for a loaded machine.
enum { PLENTY_OF_SECONDS = 200 };

// As `questsmith run` would. Gives the play at its end.
static inline qs_Play *play_replay(const qs_Build *build, const Replay *replay, bool may_fault) {
    qs_Play *play;
    assert_int_equal(
        qs_play_start(qs_build_game(build), &(qs_PlayDef){.seed = replay->seed}, &play), QS_OK);
    Runner *runner = qs_runner_create(&(RunnerDef){.play = play, .without_undo = true});
    for (uint32_t i = 0; i < replay->lines.count; i++) {
        if (qs_runner_do(runner, replay->lines.items[i]) == OUTCOME_FAILED && !may_fault) {
            fail_msg("the replay's line %u fails: %s", i + 1, replay->lines.items[i]);
        }
    }
    qs_runner_destroy(runner);
    return play;
}

static inline void play_replays(const qs_Build *build, const CheckReport *report) {
    if (report->walkthrough) {
        qs_Play *play = play_replay(build, report->walkthrough, false);
        assert_int_equal(qs_play_scene(play).mode, QS_MODE_WON);
        qs_play_destroy(play);
    }
    for (uint32_t i = 0; i < report->findings.count; i++) {
        const Finding *finding = &report->findings.items[i];
        if (finding->replay) {
            bool may_fault = slice_starts_with(slice_of(finding->diagnostic.code), "run");
            qs_play_destroy(play_replay(build, finding->replay, may_fault));
        }
    }
}

// The verdict and then each code once, as in "refuted trap unreachable". A code that is only a
// warning this time ends in "?".
static inline const char *summary_of(Arena *arena, const CheckReport *report) {
    Buffer summary = {.allocator = &arena->allocator};
    qs_append_text(&summary, qs_verdict_word(report->verdict));
    for (Code code = 0; code < CODE_COUNT; code++) {
        const CodeInfo *info = qs_code_info(code);
        for (uint32_t i = 0; i < report->findings.count; i++) {
            const qs_Diagnostic *found = &report->findings.items[i].diagnostic;
            if (strcmp(found->code, info->id) == 0) {
                qs_append_format(&summary, " %s%s", info->id,
                                 found->is_error == info->is_error ? "" : "?");
                break;
            }
        }
    }
    return qs_buffer_text(&summary);
}

// A line each for the reason, the assumptions and the findings with their places, and each replay
// with "; " between its commands.
static inline const char *story_of(Arena *arena, const CheckReport *report) {
    Buffer story = {.allocator = &arena->allocator};
    qs_append_format(&story, "%s\n", report->reason ? report->reason : "");
    for (uint32_t i = 0; i < report->assumes.count; i++) {
        const Assumption *assumption = &report->assumes.items[i];
        qs_append_format(&story, "%s:%u assumes %s\n", assumption->where.file,
                         assumption->where.line, assumption->text);
    }
    for (uint32_t i = 0; i < report->findings.count; i++) {
        static const char *const kinds[] = {
            [TRAP_NONE] = "", [TRAP_STUCK] = " (stuck)", [TRAP_DOOMED] = " (doomed)"};
        const Finding *finding = &report->findings.items[i];
        qs_Where where = finding->diagnostic.where;
        qs_append_format(&story, "%s:%u%s: %s\n", where.file ? where.file : "", where.line,
                         kinds[finding->trap], finding->diagnostic.text);
        for (uint32_t k = 0; finding->replay && k < finding->replay->lines.count; k++) {
            qs_append_format(&story, "%s%s", finding->replay->lines.items[k],
                             k + 1 < finding->replay->lines.count ? "; " : ".\n");
        }
    }
    return qs_buffer_text(&story);
}

static inline qs_Build *build_with_script(const char *json, const char *script) {
    return BUILD_FILES("game.json", json, "main.blox", script);
}

// `script` is main.blox. Each of the parts that follow must be in the report's story or, if it
// starts with "!", the rest of it must not.
#define assert_checks(json, script, summary, ...)                                                  \
    assert_build_checks(build_with_script(json, script), summary, NONE, __VA_ARGS__)

// The same for a game whose only errors are so many traps.
#define assert_traps(json, script, count, ...)                                                     \
    assert_build_checks(build_with_script(json, script), NULL, count, __VA_ARGS__)

#define assert_build_checks(build, summary, traps, ...)                                            \
    check_inline(build, (Expectation){summary, traps, (const char *[]){__VA_ARGS__, NULL}},        \
                 __FILE__, __LINE__)

typedef struct Expectation {
    const char *summary; // or NULL
    uint32_t traps;      // or NONE
    const char **parts;
} Expectation;

// NULL if the report is as expected.
static inline const char *find_mismatch(Arena *arena, const CheckReport *report,
                                        Expectation expected) {
    const char *story = story_of(arena, report);
    uint32_t errors = 0;
    uint32_t traps = 0;
    for (uint32_t i = 0; i < report->findings.count; i++) {
        errors += report->findings.items[i].diagnostic.is_error;
        traps += report->findings.items[i].ends_in_losing_move;
    }
    if (expected.summary && strcmp(summary_of(arena, report), expected.summary) != 0) {
        return expected.summary;
    }
    if (expected.traps != NONE && (traps != expected.traps || errors != traps)) {
        return qs_format(arena, "%u traps, and no other error", expected.traps);
    }
    for (const char **part = expected.parts; *part; part++) {
        bool is_unwanted = **part == '!';
        if ((strstr(story, *part + is_unwanted) != NULL) == is_unwanted) {
            return *part;
        }
    }
    return NULL;
}

static inline void check_inline(qs_Build *build, Expectation expected, const char *file, int line) {
    Arena arena;
    qs_arena_init(&arena, (qs_Allocator){0});
    if (!qs_build_game(build)) {
        fail_msg("line %d: %s", line, diagnostics_of(build));
    }
    CheckReport *report =
        qs_check(&(CheckDef){.build = build, .seconds = PLENTY_OF_SECONDS, .megabytes = 64});
    const char *mismatch = find_mismatch(&arena, report, expected);
    if (mismatch) {
        print_error("%s\n%s", summary_of(&arena, report), story_of(&arena, report));
        fail_msg("%s:%d expects: %s", file, line, mismatch);
    }
    play_replays(build, report);
    qs_check_report_destroy(report);
    qs_build_destroy(build);
    qs_arena_release(&arena);
}
