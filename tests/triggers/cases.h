// Rules as rows of a table. Each is played in the same small game, with scripts of its own.
#pragma once

#include "support/games.h"

#include <stdlib.h>

typedef struct Case {
    const char *rule;
    const char *yard; // that level's script
    const char *commands;
    const char *log; // see play_lines; for a game with an error, a part of its diagnostics
    const char *everywhere;
    const char *cellar;
    const char *part; // part.blox, for importing
} Case;

// The Yard's tile 10,5 is walled in.
static const char case_game[] =
    "{`Starting Position`: `Yard`, `Scripts`: [`everywhere.blox`],"
    " `Variables`: {`n`: 0, `m`: 0, `mood`: `calm`, `hp`: {`Start`: 3, `Min`: 0, `Max`: 5}},"
    " `Item Dictionary`: {`Key`: `Small.`, `Brass Key`: `Large.`},"
    " `End Game Dictionary`: {`WIN Done`: `Won.`, `Lost`: `Lost.`},"
    " `Location Dictionary`: {`Porch`: {`Description`: `Shady.`,"
    "   `Move`: {`In`: `~~~Yard`, `Down`: `~~~Cellar@Foot`},"
    "   `Interact`: {`Sit`: `You sit.~Key~Sat,n+=1~`}}},"
    " `Conversations`: {"
    "   `Chat`: {`Description`: `Well?`, `Options`: {`Again`: `Hm.~~~Chat`, `Bye`: `Bye.`,"
    "     `Down`: `~~~Cellar`}},"
    "   `Ask`: {`Description`: `Yes?`, `Options`: {`Yes`: `~~m=1~`}}},"
    " `Classes`: {`Man`: {`Is`: [`Character`], `Asset`: `man`, `Variables`: {`money`: 2}},"
    "   `Sheriff`: {`Is`: [`Man`], `Variables`: {`health`: 5, `rank`: `boss`}},"
    "   `Woman`: {`Is`: [`Character`], `Asset`: `woman`},"
    "   `Prop`: {`Solid`: true}, `Crate`: {`Pushable`: true}, `Coin`: {`Asset`: `coin`}},"
    " `Levels`: {"
    "   `Yard`: {`Script`: `yard.blox`,"
    "     `Map`: [`############`,"
    "             `#..........#`,"
    "             `#..........#`,"
    "             `#....#.....#`,"
    "             `#....#...###`,"
    "             `#....#...#.#`,"
    "             `############`],"
    "     `Areas`: {`Door`: [1, 4, 2, 2], `Lane`: [2, 1, 1, 1], `Next`: [3, 1, 1, 1],"
    "               `Bar`: [8, 1, 3, 1], `Home`: [1, 1, 1, 1]},"
    "     `Objects`: [{`Name`: `You`, `Class`: `Player`, `At`: [1, 1]},"
    "       {`Name`: `Bart`, `Class`: `Sheriff`, `At`: [4, 2], `Variables`: {`money`: 5}},"
    "       {`Name`: `Slim`, `Class`: `Man`, `At`: [8, 1]},"
    "       {`Name`: `Old Ma`, `Class`: `Woman`, `At`: [1, 5], `Groups`: [`Allies`]},"
    "       {`Name`: `Bell`, `Class`: `Prop`, `At`: [3, 4], `Asset`: `bell`},"
    "       {`Name`: `Box`, `Class`: `Crate`, `At`: [7, 3]},"
    "       {`Name`: `Dummy`, `Class`: `Prop`, `At`: [10, 3], `Variables`: {`health`: 2}},"
    "       {`Class`: `Coin`, `At`: [6, 1]}]},"
    "   `Cellar`: {`Script`: `cellar.blox`, `Map`: [`#######`, `#.....#`, `#######`],"
    "     `Areas`: {`Foot`: [4, 1, 1, 1]},"
    "     `Objects`: [{`Name`: `Rat`, `Class`: `Character`, `At`: [5, 1]}]}}}";

static inline const char *or_blank(const char *text) {
    return text ? text : "";
}

static inline qs_Build *build_case(const Case *rule) {
    return BUILD_FILES("game.json", case_game, "yard.blox", or_blank(rule->yard), "everywhere.blox",
                       or_blank(rule->everywhere), "cellar.blox", or_blank(rule->cellar),
                       "part.blox", or_blank(rule->part));
}

static inline void play_case(void **state) {
    const Case *rule = *state;
    qs_Build *build = build_case(rule);
    if (rule->commands) {
        TestGame *game = start_build(build);
        assert_plays(game, rule->commands, rule->log);
        end_game(game);
    } else {
        assert_null(qs_build_game(build));
        assert_contains(diagnostics_of(build), rule->log);
        qs_build_destroy(build);
    }
}

#define RUN_CASES(cases)                                                                           \
    int main(void) {                                                                               \
        struct CMUnitTest tests[COUNT_OF(cases)];                                                  \
        for (size_t i = 0; i < COUNT_OF(cases); i++) {                                             \
            tests[i] = (struct CMUnitTest){(cases)[i].rule, play_case,                             \
                                           .initial_state = (void *)&(cases)[i]};                  \
        }                                                                                          \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }
