// What a game's levels and triggers may ever provide, whatever the player does. Whatever is shown
// to be impossible with this much is impossible.
#pragma once

#include "image/image.h"

typedef struct Stock {
    uint32_t *worktop_counts; // by type, over all levels; NONE if a trigger may spawn more
    uint64_t *is_given;       // by item: a pile has it, or a block puts it
    bool may_remove_customers;
} Stock;

// A game without levels has one of every worktop. The arena must not fail.
Stock qs_take_stock(Arena *arena, const Image *image);
