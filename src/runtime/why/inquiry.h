// The parts of qs_why_not.
#pragma once

#include "runtime/why/why.h"

// ---- readings.c ----

// What an expression depends on, of the things that a rehearsal may have to suppose.
typedef enum Reading {
    READS_CHANCE = 1 << 0,
    READS_POSITIONS = 1 << 1,
    READS_OTHER = 1 << 2,
    READS_CAST = 1 << 3,
    READS_ANYTHING = 1 << 4,
} Reading;

// A set of Reading.
uint32_t qs_readings_of(const Image *image, uint32_t expression);

// False only if the object's name, classes, groups or picture rule it out. Where it is, how it
// fares and what it holds may all change with an event. `filter` may be NONE.
bool qs_could_come_to_match(qs_Play *play, uint32_t filter, qs_ObjectId id);

// ---- rehearsal.c ----

typedef struct Inquiry {
    Spy spy; // first, so that a notice leads back here
    Arena *arena;
    const qs_Play *original;
    qs_Play *play; // the copy
    uint32_t trigger;
    uint32_t readings; // of all its requirements
    Reasons reasons;

    // Of the rehearsal under way.
    Reason reason;
    uint32_t supposed; // a set of Reading
    bool is_heard;
} Inquiry;

// Puts the copy back as the original stands.
void qs_reset_copy(Inquiry *inquiry);

// Between these two, the caller makes the event happen in the copy. `supposed` is what it has had
// to make up. The end adds the reason, and resets the copy.
void qs_begin_rehearsal(Inquiry *inquiry, Reason reason, uint32_t supposed);
void qs_end_rehearsal(Inquiry *inquiry);

// Each sets the reason's obstacle, as the copy stands now.
void qs_test_requirements(Inquiry *inquiry, const Cast *cast, Reason *reason);
void qs_test_trigger(Inquiry *inquiry, const Cast *cast, Reason *reason);

static inline void add_reason(Inquiry *inquiry, Reason reason, Obstacle obstacle,
                              const char *detail) {
    reason.obstacle = obstacle;
    reason.detail = detail;
    ARENA_PUSH(inquiry->arena, inquiry->reasons, reason);
}

// ---- object_events.c ----

// For a condition whose event is about objects, in a level where time can pass.
void qs_rehearse_with_objects(Inquiry *inquiry, const Condition *condition, Reason reason);
