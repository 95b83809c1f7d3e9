// A cell of a tile layer is 0 if empty. Otherwise it is a tile's index plus one, with these flags.
// The diagonal flip, which swaps x and y, is done first.
#pragma once

#define CELL_FLIP_X 0x80000000U
#define CELL_FLIP_Y 0x40000000U
#define CELL_FLIP_DIAGONAL 0x20000000U
#define CELL_TILE_MASK 0x0FFFFFFFU
