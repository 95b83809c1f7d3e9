// Which triggers have done what in the course of a replay, as the runtime tells a spy.
#pragma once

#include "check/replay/replay.h"

typedef struct Moment {
    uint32_t order; // counts up from 1; 0 for never
    uint32_t line;  // of the replay; NONE for the game's start
    uint64_t tick;
} Moment;

typedef struct History {
    Spy spy;
    Model *model;
    qs_Play *play; // as the history leaves it
    Moment now;
    uint32_t last_step;    // the order at which the replay's last step begins
    uint32_t teleport;     // the order at which the player was last teleported
    uint32_t talker, talk; // the trigger that last opened a conversation, or NONE; and that choice
    IndexList deeds;       // the instructions that have changed something in the slice
    Moment *done;          // by instruction: when it last did
    Moment *started;       // by trigger: when it last started
    uint32_t *starts;      // by trigger: how often
} History;

// It must stay where it is until it is closed.
void qs_open_history(History *history, Model *model, const Playback *playback);
void qs_close_history(History *history);

// Lets time pass until a trigger has next changed something. False if none does.
bool qs_wait_for_deed(History *history);

// The triggers that have changed something since then. The one to look at first comes first: the
// latest and, within a tick, the one that starts most seldom.
IndexList qs_actors_since(const History *history, uint32_t order);
// The trigger that last did one of those InstructionDeeds to that kind of object, or NONE.
uint32_t qs_last_to_do(const History *history, uint32_t deeds, uint32_t kind);
