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

// clang-format off
#define RUN_MEMBERS(X) \
    /* counts up as runs begin to wait */ \
    X(uint64_t, serial, PLAIN, REBUILT("the order of the runs"), DERIVED("the order of the runs")) \
    /* WAIT_TIME: by its scope's clock. 0 is the next tick there. */ \
    X(uint64_t, due, PLAIN, SAVED("ticks"), HELD(SLOT_PENDING)) \
    /* For each open `each`, outermost first: the It from before it, LOOP_MARK, and the ids */ \
    /* still to come, last first. */ \
    X(IndexList, loops, LISTED, SAVED("loops"), HELD(SLOT_PENDING)) \
    /* WAIT_MOVE: the ids of those sent to `goal` */ \
    X(IndexList, movers, LISTED, SAVED("movers"), HELD(SLOT_PENDING)) \
    X(Point, goal, PLAIN, SAVED("goal"), HELD(SLOT_PENDING)) \
    X(Cast, cast, PLAIN, SAVED("self", "other", "it"), BY_MEMBERS) \
    X(uint32_t, trigger, PLAIN, SAVED("row"), HELD(SLOT_PENDING)) \
    /* just after the instruction that waits, or the trigger's first */ \
    X(uint32_t, address, PLAIN, SAVED("after_wait"), HELD(SLOT_PENDING)) \
    /* goes on when this run ends; or NONE */ \
    X(uint32_t, caller, PLAIN, SAVED("calls"), HELD(SLOT_PENDING)) \
    /* of the free places, or of one watcher's waiters */ \
    X(uint32_t, next, PLAIN, REBUILT("serial"), DERIVED("serial")) \
    /* all runs are a list, in the order of `serial` */ \
    X(uint32_t, older, PLAIN, REBUILT("serial"), DERIVED("serial")) \
    X(uint32_t, newer, PLAIN, REBUILT("serial"), DERIVED("serial")) \
    X(Wait, wait, PLAIN, SAVED("wait"), HELD(SLOT_PENDING))
// clang-format on
STATE_OWNER(Run, RUN_MEMBERS);

// A conversation that a trigger opened, and the run that waits for it, or NONE.
// clang-format off
#define TALK_MEMBERS(X) \
    X(uint32_t, choice, SAVED("talks"), HELD(SLOT_PENDING)) \
    X(uint32_t, run, SAVED("calls"), HELD(SLOT_PENDING))
// clang-format on
STATE_RECORD(Talk, TALK_MEMBERS);

// clang-format off
#define SCRIPTS_MEMBERS(X) \
    /* by trigger */ \
    X(uint64_t *, disabled, BLOCK, SAVED("enabled"), HELD(SLOT_DISABLED)) \
    /* by watcher: an `on true`, when it last looked */ \
    X(uint64_t *, was_true, BLOCK, SAVED("true"), HELD(SLOT_WATCHER)) \
    /* `once each`: see once_each_key */ \
    X(IndexMap, started_for, MAP, SAVED("once_each"), \
      HELD(SLOT_SPENT, SLOT_OBJECT, SLOT_GUESTS, SLOT_PLAYER)) \
    /* comes before `runs`, whose copy frees the places that are left over */ \
    X(uint32_t, free_run, INDEX, REBUILT("runs"), DERIVED("runs")) \
    X(LIST(Run), runs, CUSTOM, SAVED("runs"), BY_MEMBERS) \
    /* of the places in use */ \
    X(uint32_t, run_count, PLAIN, REBUILT("runs"), DERIVED("runs")) \
    X(uint32_t, oldest_run, INDEX, REBUILT("runs"), DERIVED("runs")) \
    X(uint32_t, newest_run, INDEX, REBUILT("runs"), DERIVED("runs")) \
    X(uint64_t, next_serial, PLAIN, REBUILT("runs"), DERIVED("runs")) \
    /* by scope_index: heaps of runs, soonest first */ \
    X(IndexList *, sleepers, CUSTOM, REBUILT("runs"), DERIVED("runs")) \
    /* by watcher: the newest of a ring of runs, or NONE */ \
    X(uint32_t *, last_waiters, BLOCK, REBUILT("runs"), DERIVED("runs")) \
    X(IndexList, move_waiters, LISTED, REBUILT("runs"), DERIVED("runs")) \
    /* not yet opened, oldest first */ \
    X(LIST(Talk), talks, LISTED, SAVED("talks"), BY_MEMBERS) \
    /* waits for the choice that is open; or NONE */ \
    X(uint32_t, talk_run, INDEX, SAVED("awaiting_choice"), HELD(SLOT_PENDING))
// clang-format on
STATE_OWNER(Scripts, SCRIPTS_MEMBERS);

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

void qs_scripts_start(qs_Play *play, Scripts *to);
void qs_scripts_copy(qs_Play *play, const Scripts *from);
void qs_scripts_release(qs_Play *play, Scripts *from);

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
