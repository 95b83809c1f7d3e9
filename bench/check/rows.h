// What the groups of rows share. See `run`, which starts them in a folder for their games.
#pragma once

#include "measure.h"

typedef struct Bench {
    const char *program; // questsmith
    const char *project; // its source folder
    Arena arena;
    bool has_failed; // a verdict was wrong
} Bench;

// Of a whole process and its children.
typedef struct Cost {
    double seconds, megabytes;
} Cost;

typedef struct Decision {
    Cost cost;
    bool is_right;
} Decision;

typedef enum Expected { EXPECT_PROVED, EXPECT_REFUTED, EXPECT_EITHER } Expected;

// ---- processes.c ----

// These three exit unless the command gives the status that is wanted, which is 0 if none is named.
Cost cost_of(const char *command, int wanted_status);
Cost least_cost_of(const char *command);

// Runs a command line whose first word is a program in bench/check.
void run_tool(Bench *bench, const char *format, ...) PRINTF_LIKE(2, 3);

bool file_has_line(Bench *bench, const char *path, const char *line);

// Checks a game that can be won. A wrong verdict, or none, is printed and fails the run at its end.
Decision decide(Bench *bench, const char *title, const char *game, Expected expected);

// ---- stories.c ----

void measure_stories(Bench *bench);

// ---- levels.c ----

void measure_dungeons(Bench *bench);
void measure_chests(Bench *bench);
void measure_additions(Bench *bench);
void measure_sokoban(Bench *bench);
void measure_games(Bench *bench);
