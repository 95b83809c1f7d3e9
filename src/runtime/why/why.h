// What keeps a trigger from running in a play as it stands.
//
// An event changes the state before its triggers are tested: the dead are dead by then, and earlier
// triggers have had their turn. So no rule is worked out here. Each blue block's event is made to
// happen in a copy of the play, for each object that it could be about, and the trigger is looked
// at just as the runtime comes to test it, with the runtime's own Self and Other.
#pragma once

#include "runtime/state.h"

// clang-format off
#define OBSTACLES(X) \
    X(NONE, "none")                   /* it would start */ \
    X(ENDED, "ended") \
    X(ELSEWHERE, "elsewhere")         /* detail: the trigger's level */ \
    /* The trigger is tested, and held back. */ \
    X(DISABLED, "disabled") \
    X(ONCE, "once")                   /* disabled, and it is a trigger that disables itself */ \
    X(SPENT, "spent")                 /* `once each`, for this Self */ \
    X(REQUIREMENT, "requirement")     /* detail: the block, and the values that it reads */ \
    /* There is no telling. */ \
    X(CHANCE, "chance")               /* a requirement rolls the dice */ \
    X(CALLER, "caller")               /* a requirement reads the cast of whoever calls it */ \
    /* The event can't happen now, or isn't heard. */ \
    X(PASSED, "passed") \
    X(FALSE, "false") \
    X(STILL_TRUE, "still true") \
    X(NO_MATCH, "no match") \
    X(UNFIT, "unfit")                 /* this Self wouldn't match as it happened */ \
    X(FORESTALLED, "forestalled")     /* an earlier trigger ends the game, or leaves the level */ \
    X(NO_LEVEL, "no level") \
    X(NO_AREA, "no area")             /* detail: the area, as for the next three */ \
    X(INSIDE, "inside") \
    X(OUTSIDE, "outside") \
    X(NO_WAY_OUT, "no way out")       /* it covers every open tile */ \
    X(TOGETHER, "together") \
    X(NO_HEALTH, "no health") \
    X(NO_CONTROL, "no control") \
    X(IN_CHOICE, "in choice") \
    X(THERE, "there")                 /* detail: the location, as for the next */ \
    X(OTHER_PLACE, "other place")     /* a level's script never hears of arrivals elsewhere */ \
    X(HELD, "held")                   /* detail: the item, as for the next */ \
    X(NOT_HELD, "not held") \
    X(CANNOT_OPEN, "cannot open")     /* detail: as the player is told */ \
    X(CLOSED, "closed") \
    X(UNCALLED, "uncalled") \
    /* A run has started, and isn't over. */ \
    X(WAITING, "waiting")             /* detail: the block, if it is a `wait until` */
// clang-format on

typedef enum Obstacle {
#define X(name, word) OBSTACLE_##name,
    OBSTACLES(X)
#undef X
} Obstacle;

// Whether walking can bring the event about, as the level stands.
typedef enum Access {
    ACCESS_OPEN,         // or it isn't a matter of walking
    ACCESS_OUT_OF_REACH, // no player can get near enough to use Self
    ACCESS_NO_WAY,       // no path leads over the area's edge, or to the meeting
    ACCESS_SOLID,        // Self's tile is blocked, so nobody can walk up to meet it
} Access;

typedef struct Reason {
    Obstacle obstacle;
    const char *block;  // the blue block as it is written, or NULL
    const char *caller; // in place of a block: one of the things that call the trigger
    qs_ObjectId self;   // 0 for none, and for one that is yet to be spawned
    const char *self_title;
    const char *detail;
    uint32_t site; // of the requirement
    Access access;
    // Of a trigger that would start.
    bool does_nothing;   // it would pass over all its actions
    const char *awaited; // the `wait until` at which it would stop, or NULL
    // The outcome rests on something that had to be supposed, such as a variable's next value.
    bool is_rough;
} Reason;

typedef struct Reasons {
    LIST(Reason);     // at least one, unless memory ran out
    uint32_t untried; // objects, or pairs of them, that there was no time for
} Reasons;

// The play isn't changed. The arena must not fail.
Reasons qs_why_not(Arena *arena, const qs_Play *play, uint32_t trigger);
