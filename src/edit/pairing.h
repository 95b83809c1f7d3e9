// Which entries of a sequence have become which of a later one.
#pragma once

#include "base/arena.h"
#include "base/json.h"

// A line of a file, or a member of a list or a dictionary.
typedef struct Piece {
    Slice text;       // the line; the member's value
    const Json *json; // NULL for a line
    Slice lead;       // blanks and comments before a member
    Slice head;       // its key and colon
    Slice trail;      // the comment at the end of its line
} Piece;

typedef LIST(Piece) Pieces;

// For each old piece, the index of the new one that it became, or NONE if it is gone.
uint32_t *qs_pair_pieces(Arena *arena, Pieces old, Pieces new);
