// How a row's blocks nest. Unlike the compiler it never gives up: what lacks its opener or its
// `end` still has a place, so that the grid can show it beside the compiler's complaint.
#pragma once

#include "edit/script_edits.h"

// Blocks are numbered within their row.
typedef struct Nested {
    // The opener or the arm in whose body it stands; of an arm or an `end`, the opener. Or NONE.
    uint32_t parent;
    bool is_arm;
    bool is_end;
    Range extent; // what moves, is copied and goes with it
} Nested;

// One for each block of the row.
const Nested *qs_nest_row(Arena *arena, const Script *script, uint32_t row);
