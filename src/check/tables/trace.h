// Turns the actions that an engine found into a witness.
#pragma once

#include "check/tables/future.h"

typedef struct TraceStep {
    uint32_t action;
    bool is_optional; // what the trace shows holds without it, as long as the rest can be played
} TraceStep;

// Actions, with the walks between them left out.
typedef struct Trace {
    LIST(TraceStep) steps;
    uint32_t end;     // a stand to walk to after them
    BDD goal;         // must hold there
    const Edge *last; // to take after that, or NULL
} Trace;

typedef enum Reachability { OUT_OF_REACH, IN_REACH, REACH_UNKNOWN } Reachability;

// What an engine can tell of play after a trap.
typedef struct Aftermath {
    Future *future;
    Reachability (*can_reach)(void *context, const Target *doom, const uint64_t *bits,
                              uint32_t stand);
    void *context;
} Aftermath;

// Takes out needless steps, fills in the walks, and adds the witness if it is news.
void qs_add_trace(Tables *tables, Trace *trace, Claim claim, uint32_t subject);

// Notes a losing edge, or the start if it is NULL. Gives whether it calls for a witness.
bool qs_note_loss(Tables *tables, Claim claim, const Edge *edge);

// Adds that witness. The trace's last edge is one of that action's; or both are missing.
void qs_add_loss(Tables *tables, Trace *trace, Claim claim, uint32_t action,
                 const Aftermath *aftermath);
