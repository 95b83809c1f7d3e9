// Every path through the model's trees that play may take, found without visiting states.
//
// Each slot has a list of the values that it may hold. A tree is followed for every mixture of the
// listed values of the slots that it reads, and what its leaves write is added to the lists, until
// nothing is new. By induction on a play, each of its states then has only listed values, and each
// of its moves is a row. Most mixtures are in no play at all, and their rows are never used.
#pragma once

#include "check/model/model.h"

// The slots that decide which moves there are. The rest are columns.
typedef struct Control {
    uint32_t place;
    uint32_t pending; // the value of that slot
} Control;

// The values that a slot may hold.
typedef struct Domain {
    IndexList values;     // the first is its value at the start
    LIST(Number) amounts; // that moves add to it
} Domain;

// One move under one control.
typedef struct Entry {
    uint32_t control;
    uint32_t tree;
    uint32_t version; // that must be shown, or NONE
} Entry;

// A step of a path: the slot was read, and had that value.
typedef struct Reading {
    uint32_t before; // the step before, or NONE
    uint32_t control;
    uint32_t slot, value;
} Reading;

// A whole path. In a level, it begins with the path of a list that has the move.
typedef struct Row {
    uint32_t entry;
    uint32_t reading; // the last, or NONE
    uint32_t leaf;
} Row;

typedef struct Closure {
    Model *model;
    Arena arena;
    // The state after MOVE_START, if that has one plain outcome. Otherwise it is the blank state.
    uint32_t *start;
    const Leaf *opening; // of that move, or NULL

    LIST(Control) controls; // play starts in the first
    IndexMap controls_by_key;
    Domain *domains; // by slot
    LIST(Entry) entries;
    LIST(Reading) readings;
    LIST(Row) rows;
} Closure;

// False if the checker has a stop or a gap instead. Either way, its arena must be released.
bool qs_find_closure(Closure *closure, Model *model);

// NONE for an ending.
uint32_t qs_control_after(const Closure *closure, uint32_t control, const Successor *successor);

static inline const Whereabouts *place_under(const Closure *closure, uint32_t control) {
    return &closure->model->places.items[closure->controls.items[control].place];
}

// Elsewhere the moves follow from the place and the version, and the tree of the list isn't used:
// it would read the terms of all versions at once.
static inline bool has_listed_moves(const Whereabouts *place) {
    return place->story.location == NONE || (place->level != NONE && place->story.choice == NONE);
}

// ---- conditions.c ----

// Whether the guard can be made into a BDD directly, which spares its tree.
bool qs_is_symbolic(const Model *model, const Guard *guard);
