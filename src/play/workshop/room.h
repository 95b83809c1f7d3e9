// Whether one player has the room to make a thing: hands hold one item, worktops have only so many
// spots, and by-products have to go somewhere.
#pragma once

#include "play/workshop/search.h"
#include "play/workshop/stock.h"

// The routes must lead to the item. SEARCH_EXHAUSTED proves that there is no room. Where blocks may
// bring items or worktops that would help, there is taken to be. The arena must not fail.
SearchResult qs_search_for_room(Arena *arena, const Image *image, const Stock *stock,
                                const Routes *routes, uint32_t item, Range parts, int *allowance,
                                Stopper stopper);
