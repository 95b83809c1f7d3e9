// A line of text cut into runs, each of which reads one way. SDL_ttf shapes only one at a time.
#pragma once

#include "base/text.h"

enum { MOST_RUNS = 32 };

typedef struct Run {
    Slice text;
    bool is_leftward;
} Run;

// Fills `runs` from left to right, and gives how many. The line as a whole reads as most of its
// letters do, and so do spaces and marks between letters that disagree.
int cut_into_runs(Slice line, Run runs[MOST_RUNS]);
