// What every search on the real runtime does in a state: look at it, and roll dice every way.
#pragma once

#include "check/graph.h"
#include "runtime/step.h"

// ---- observe.c ----

// The `!` characters of the checkpoints among these facts.
uint64_t qs_marks_among(const Checker *checker, const uint64_t *facts);

// Notes the location, the facts, the progress and any ending.
void qs_observe_holdings(Checker *checker, const qs_Play *play);

// Notes all that, and what the player sees, in a game that goes on. Lists the options and signals
// that may change something, and gives the state's traits.
uint32_t qs_observe(Checker *checker, qs_Play *play, TurnList *turns);

// Takes the play's errors, and sights each as following from the turn, which may be NULL.
void qs_observe_errors(Checker *checker, qs_Play *play, const Turn *turn);

static inline bool has_errors(const qs_Play *play) {
    return play->output.unread < play->output.events.count;
}

// For a turn that takes no time. TURN_START needs a blank play.
void qs_take_turn(qs_Play *play, const Turn *turn);

// Describes the waiting runs and conversations, in an order that equal states share.
typedef struct RunDescriber {
    Arena *arena;
    IndexList *words;
    const uint64_t *is_left_out;                       // by trigger; or NULL
    uint32_t (*object)(void *context, qs_ObjectId id); // NULL in a game without objects
    void *context;
} RunDescriber;

void qs_describe_runs(const qs_Play *play, const RunDescriber *describer);

static inline Slice words_as_key(const IndexList *words) {
    return (Slice){(const char *)words->items, words->count * sizeof(uint32_t)};
}

// ---- dice.c ----

typedef struct Die {
    int64_t value, high;
    bool is_idle; // its outcome can't matter
} Die;

// Customers take turns through all that is on offer, or through the offers that run no trigger.
#define ANY_ORDER NONE
#define PLAIN_ORDER (NONE - 1)

// Plays a turn once for each way that its rolls can fall:
//     do { restore the state; take the turn; } while (qs_next_outcome(dice));
typedef struct Dice {
    Checker *checker;
    qs_Play *play;
    const uint64_t *is_idle; // by trigger; or NULL
    Random *random;          // if set, outcomes are drawn from it instead
    uint32_t taste;          // what the next customer orders: an offer, or one of the two below
    LIST(Die) rolls;
    uint32_t used;
} Dice;

void qs_attach_dice(Dice *dice, qs_Play *play);

bool qs_is_on_offer_today(qs_Play *play, uint32_t index);

#define TOO_MANY_OUTCOMES "the dice of one move can fall in too many ways to try"

// False, and ready for another turn, after the last.
bool qs_next_outcome(Dice *dice);

static inline void forget_rolls(Dice *dice) {
    dice->rolls.count = dice->used = 0;
}

// Appends `roll` lines for the rolls used since the first so many.
void qs_append_rolls(const Dice *dice, uint32_t first, Buffer *lines);

// The turn, with the rolls that it has just used. For TURN_START, only those that matter.
Turn qs_with_rolls(const Dice *dice, Turn turn);

// ---- story_space.c ----

// For a game without levels.
Space *qs_story_space(Checker *checker);
