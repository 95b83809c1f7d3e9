// Small games that tests write inline. In all text here, ` stands for ", to save escaping it.
#pragma once

#include "support/testing.h"

#include "base/number.h"
#include "play/runner.h"

// A game, a play of it, and a runner whose events are logged.
typedef struct TestGame {
    qs_Build *build;
    qs_Play *play;
    Runner *runner;
    Buffer log;
    Arena arena;
} TestGame;

// The arguments are pairs of a path and its text, the main file first.
#define BUILD_FILES(...) build_files((const char *const[]){__VA_ARGS__, NULL})
qs_Build *build_files(const char *const *pairs);

// "file:line:column code: text" for each diagnostic, a line each. Valid until the next call.
const char *diagnostics_of(const qs_Build *build);

// These fail the test if the game has errors. `script` is main.blox, and may be NULL.
TestGame *start_build(qs_Build *build);
TestGame *start_game(const char *json, const char *script);
TestGame *start_folder(const char *path);
void end_game(TestGame *game);

// Plays commands that are separated by "; ", up to one that fails. Gives what happened since the
// last call, separated by "|": a message or a value as itself, a speaker as "Name: text", and the
// rest as "<code>", "<ending Title>", "<emit name>" or "<refused>".
const char *play_lines(TestGame *game, const char *commands);

#define assert_plays(game, commands, log) assert_string_equal(play_lines(game, commands), log)
