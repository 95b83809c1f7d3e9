// The parts of an SGS-A save string, which starts games as well as saving them.
#pragma once

#include "base/text.h"

typedef struct SaveString {
    Slice location;
    Slice previous; // the first, where it lists several
    Slice items;
    Slice checkpoints;
} SaveString;

// False if it has fewer than two sections, or more than four.
bool qs_split_save_string(Slice text, SaveString *parts);
