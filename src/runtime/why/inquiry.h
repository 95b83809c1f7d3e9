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
uint32_t qs_readings_at(const Image *image, uint32_t address); // of one instruction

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
    bool has_acted;
    uint32_t readings_of_run; // of the trigger's instructions that were carried out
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

// ---- sequel.c ----

// For each instruction of a rehearsal, and then at its end if the trigger has started.
void qs_note_instruction(Inquiry *inquiry, uint32_t address);
void qs_find_sequel(Inquiry *inquiry, Reason *reason);

void qs_mention_waiting_run(Inquiry *inquiry);

// ---- access.c ----

// Objects are given by their slots in the current level, and the area by its name.
Access qs_access_by_hand(qs_Play *play, uint32_t target);
Access qs_access_to_meet(qs_Play *play, uint32_t walker, uint32_t target);
Access qs_access_across(qs_Play *play, uint32_t walker, uint32_t name, bool enters);

// ---- object_events.c ----

// For a condition whose event is about objects, in a level where time can pass.
void qs_rehearse_with_objects(Inquiry *inquiry, const Condition *condition, Reason reason);
