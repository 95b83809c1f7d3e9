// All that might still happen after a state, and more: it assumes that every event which the
// remaining objects could cause is possible at any time, and that nothing possible ever stops being
// so. What it rules out, no play reaches, however quick.
#pragma once

#include "check/matching.h"

// Objects of one level that are alike.
typedef struct Cohort {
    ObjectKind kind;
    uint32_t level;  // NONE for those still to be spawned
    qs_ObjectId id;  // 0 unless there is just one
    bool is_carried; // it may be teleported
    bool stays;      // nothing takes it out of its level
} Cohort;

enum { TRACKED_TEMPS = 4 };

// What is known on coming to an instruction.
typedef struct Approach {
    bool is_reached;
    Interval temps[TRACKED_TEMPS];
} Approach;

// It must stay where it is.
typedef struct Outlook {
    Arena arena;
    const Matcher *matcher;
    const Image *image;
    const qs_Play *play;
    bool has_grown;

    uint64_t *terms;   // by Term: it may hold
    uint64_t *gained;  // by fact: something may give it
    uint64_t *written; // or give or take it
    uint64_t *tested;  // by option: its menu may be shown
    Interval *values;
    uint64_t *locations, *endings, *choices;
    uint64_t *enabled, *called; // by trigger
    uint64_t *fresh_levels;     // whose `on start` is still to come
    uint32_t previous;
    bool is_fresh_game, is_shop_open;
    LIST(Cohort) objects;
    uint64_t *spawned;    // by class
    Approach *approaches; // by instruction
} Outlook;

// ---- outlook.c ----

// A blank play stands for every way that a new game can start.
void qs_look_ahead(Checker *checker, Outlook *outlook, const Matcher *matcher, const qs_Play *play);

// The same, but whatever has become of the objects.
void qs_look_ahead_with_any_objects(Checker *checker, Outlook *outlook, const Matcher *matcher,
                                    const qs_Play *play);

void qs_release_outlook(Outlook *outlook);

bool qs_may_win(const Outlook *outlook);
bool qs_may_hold(Outlook *outlook, const Guard *guard);

void qs_allow(Outlook *outlook, uint64_t *bits, uint32_t index);
void qs_allow_values(Outlook *outlook, uint32_t index, Interval values);
void qs_allow_result(Outlook *outlook, const Result *result);

// ---- outlook_objects.c ----

// Those of the outlook's play or, with `takes_any`, all that the game can have.
void qs_allow_objects(Outlook *outlook, bool takes_any);
void qs_allow_class(Outlook *outlook, uint32_t class_index);

void qs_allow_field(Outlook *outlook, const Instruction *write, Interval values);

// In these, `trigger` holds the filter, or is NONE.
bool qs_any_may_match(const Outlook *outlook, uint32_t filter, uint32_t trigger);
bool qs_one_must_match(const Outlook *outlook, uint32_t filter, uint32_t trigger);
Interval qs_field_values(const Outlook *outlook, uint32_t filter, uint32_t trigger, uint32_t field);

bool qs_objects_may_cause(const Outlook *outlook, const Condition *condition);

// ---- outlook_code.c ----

bool qs_may_be_true(Outlook *outlook, uint32_t expression);

// Lets a run begin, or go on, at this address.
void qs_allow_address(Outlook *outlook, uint32_t address);

// Allows whatever the reached instructions of this code may do.
void qs_follow_code(Outlook *outlook, Range code);
