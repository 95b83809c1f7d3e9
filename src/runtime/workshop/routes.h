// The quickest way to each craft item, from what is at hand. The book, the check of what can be
// crafted and the bot all go by this.
#pragma once

#include "image/image.h"

#define UNOBTAINABLE INT64_MAX

typedef struct Routes {
    // Set these first. Each is a bit set.
    uint64_t *is_raw;    // by item: at hand without crafting
    uint64_t *is_usable; // by recipe
    uint64_t *is_gift;   // by item, or NULL: a block may put it even where a player can't

    // By item. An item costs more than each of its inputs, so following recipes back always ends.
    Number *item_costs;
    uint32_t *recipes; // NONE for one that is raw or unobtainable

    // By recipe.
    Number *recipe_costs;
    // For one whose inputs can't all be put down: the recipe that leaves some of them lying there.
    uint32_t *leads;
} Routes;

// With nothing raw and nothing usable. False when out of memory.
bool qs_routes_init(Routes *routes, Arena *arena, const Image *image);

// Marks as raw what piles give or, where no worktop gives anything, what no recipe makes.
void qs_routes_assume_all_piles(Routes *routes, const Image *image);

// Marks as raw what a `put` block may give.
void qs_routes_assume_gifts(Routes *routes, const Image *image);

void qs_find_routes(Routes *routes, const Image *image);

// The cheapest recipe that makes the item from at least those parts, or NONE.
uint32_t qs_route_with_parts(const Routes *routes, const Image *image, uint32_t item, Range parts);

uint32_t qs_count_in(const Image *image, Range list, uint32_t item);
