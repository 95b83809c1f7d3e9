// What the oracle's player does between two states: a few ticks of real buttons, or an option.
//
// The player must walk a fifth of a tile a tick. Straight moves, and stops at walls, then all end
// on one lattice, so exact positions give a small graph and no two states need be taken for one.
#pragma once

#include "base/text.h"

#include <questsmith/world.h>

enum {
    PLAYER_TILES_PER_SECOND = 12,
    TICKS_PER_BEAT = 6, // a tenth of a second
    DIE_SIDES = 3,      // a game may roll only random(1, 3)
    MOST_ROLLS = 3,     // in one gesture
};

typedef enum Grain {
    GRAIN_COARSE, // from the middle of a tile to the middle of a tile, in whole beats
    GRAIN_FINE,   // a tick at a time
    GRAIN_FINEST, // and diagonally, off the lattice. Near states are merged, so only wins count.
} Grain;

typedef enum GestureKind {
    GESTURE_IDLE,
    GESTURE_WALK,     // one tile
    GESTURE_DIAGONAL, // over a tile's corner, touching neither tile beside it
    GESTURE_TAP,      // turn, and then press a button
    GESTURE_TICK,     // hold the buttons for one tick
    GESTURE_PICK,
} GestureKind;

typedef struct Gesture {
    GestureKind kind;
    uint32_t buttons;
    qs_Menu menu;
    uint32_t option;
    uint8_t rolls[MOST_ROLLS];
    uint8_t roll_count;
} Gesture;

typedef LIST(Gesture) Gestures;

// Replaces the list with those worth trying now. `taps` are the buttons, other than the arrows,
// that do something in this game.
void list_gestures(qs_Play *play, Grain grain, uint32_t taps, Gestures *gestures);

// `script`, which may be NULL, gains the lines of a play script that does the same.
void make_gesture(qs_Play *play, Grain grain, const Gesture *gesture, Buffer *script);
