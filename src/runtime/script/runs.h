// The triggers' part of the state: which are enabled, and the runs that wait.
//
// A run lives on the C stack until it first waits, and only then takes a place here.
#pragma once

#include "runtime/world/world.h"

typedef enum Wait {
    WAIT_NOTHING, // a free place
    WAIT_TURN,    // in the queue, so never between commands
    WAIT_CALL,    // for the run whose `caller` it is
    WAIT_TIME,
    WAIT_UNTIL,
    WAIT_TALK,
    WAIT_MOVE,
} Wait;

// No object has this id.
#define LOOP_MARK NONE

typedef struct Run {
    uint64_t serial; // counts up as runs begin to wait
    uint64_t due;    // WAIT_TIME: by its scope's clock. 0 is the next tick there.
    // For each open `each`, outermost first: the It from before it, LOOP_MARK, and the ids still to
    // come, last first.
    IndexList loops;
    IndexList movers; // WAIT_MOVE: the ids of those sent to `goal`
    Point goal;
    Cast cast;
    uint32_t trigger;
    uint32_t address;      // just after the instruction that waits, or the trigger's first
    uint32_t caller;       // goes on when this run ends; or NONE
    uint32_t next;         // of the free places, or of one watcher's waiters
    uint32_t older, newer; // all runs are a list, in the order of `serial`
    Wait wait;
} Run;

// A conversation that a trigger opened, and the run that waits for it, or NONE.
typedef struct Talk {
    uint32_t choice;
    uint32_t run;
} Talk;

typedef struct Scripts {
    uint64_t *disabled;   // by trigger
    uint64_t *was_true;   // by watcher: an `on true`, when it last looked
    IndexMap started_for; // `once each`: see once_each_key

    LIST(Run) runs;
    uint32_t run_count; // of the places in use
    uint32_t free_run;
    uint32_t oldest_run, newest_run;
    uint64_t next_serial;

    IndexList *sleepers;    // by scope_index: heaps of runs, soonest first
    uint32_t *last_waiters; // by watcher: the newest of a ring of runs, or NONE
    IndexList move_waiters;
    LIST(Talk) talks;  // not yet opened, oldest first
    uint32_t talk_run; // waits for the choice that is open; or NONE
} Scripts;

// A run or a timer's condition, and its place among those of one tick.
typedef struct Due {
    uint64_t order;
    uint32_t index;
} Due;

enum { MOST_SUSPECTS = 12 };

// Working space, kept so that steady play allocates nothing.
typedef struct ScriptScratch {
    IndexList loops; // of the runs on the C stack, as in Run
    LIST(Due) due;
    uint64_t *stale; // watchers that must look again; all clear between looks
    // No timer of this level or of `Scripts` is due before this `time`.
    uint32_t quiet_level;
    uint64_t quiet_until;
    uint32_t suspects[MOST_SUSPECTS]; // triggers that ran as a runaway drew near
    uint32_t suspect_count;
    uint32_t runaway_site;
} ScriptScratch;

static inline uint64_t once_each_key(uint32_t trigger, qs_ObjectId self) {
    return (uint64_t)trigger << 32 | self;
}

// EVERYWHERE comes first.
static inline uint32_t scope_index(uint32_t scope) {
    return scope + 1;
}

bool qs_scripts_init(qs_Play *play, Scripts *scripts);
void qs_scripts_copy(qs_Play *play, const Scripts *from);
void qs_scripts_release(qs_Play *play, Scripts *scripts);

// A blank run of the trigger, waiting for its turn. NONE when out of memory.
uint32_t qs_new_run(qs_Play *play, uint32_t trigger);

// Makes the run the newest to wait, and lists it where its wait will find it. For WAIT_TALK, the
// caller puts it in `talks` or `talk_run`.
void qs_file_run(qs_Play *play, uint32_t run, Wait wait);

void qs_free_run(qs_Play *play, uint32_t run);

// Frees a run that is listed nowhere, and those that called it.
void qs_drop_run(qs_Play *play, uint32_t run);
void qs_drop_all_runs(qs_Play *play);

uint64_t qs_scope_clock(const qs_Play *play, uint32_t scope);

// Takes a sleeper that is due off its scope's heap, or gives NONE.
uint32_t qs_take_due_sleeper(qs_Play *play, uint32_t scope);
