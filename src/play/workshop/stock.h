// What a game's levels and triggers may ever provide, whatever the player does. Whatever is shown
// to be impossible with this much is impossible.
#pragma once

#include "image/image.h"

typedef struct Stock {
    uint32_t *worktop_counts; // by type, over all levels; NONE if a trigger may spawn more
    uint64_t *is_given;       // by item: a pile has it, or a block puts it
    // By type: one may stand away from the sell counter's level, where the day is frozen.
    uint64_t *is_off_site;
    bool may_remove_customers;
} Stock;

// A game without levels has one of every worktop. The arena must not fail.
Stock qs_take_stock(Arena *arena, const Image *image);

typedef enum Truth { TRUTH_FALSE, TRUTH_TRUE, TRUTH_UNKNOWN } Truth;

// What can be told of a requirement from the day alone. It sets the day of the scratch play.
Truth qs_truth_on_day(qs_Play *scratch, const Guard *guard, uint32_t day);
