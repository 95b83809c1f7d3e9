// Tables know nothing of triggers. A move that may wake some is made on the runtime instead, once
// for each setting of what they read, and each outcome becomes an action.
#pragma once

#include "check/tables/model.h"

typedef struct Footprint {
    Model *model;
    Arena *arena;
    IndexList triggers; // that may run, or be switched
    IndexList facts_read, facts_written;
    IndexList variables; // read or written
} Footprint;

// ---- footprint.c ----

Footprint qs_find_footprint(Model *model, Arena *arena, Turn turn);

// ---- probe.c ----

// False, with nothing added, if the move wakes no trigger.
bool qs_probe(Model *model, uint32_t place, Way way);

// Starts a new game in the model's play.
void qs_probe_start(Model *model);
