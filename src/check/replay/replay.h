// Real plays for what the model claims. Nothing is reported until the runtime has played it, by the
// commands of a play script, as `questsmith run` would.
#pragma once

#include "check/model/model.h"

// A real play that a search has come to.
typedef struct Arrival {
    qs_Play *play;
    const uint32_t *state;
    uint64_t sketch;
    const IndexList *errors; // of its last step, by qs_error_subject
    uint32_t ticks_more;     // a goal may ask for so much waiting after it
    uint32_t ending;         // and say what comes then
} Arrival;

typedef struct Quest {
    Model *model;
    const Witness *witness;    // whose way is the guide; or NULL
    const IndexMap *distances; // by sketch: a guide in its place; or NULL
    const IndexMap *onward;    // for a feat: a guide beyond the way's end; or NULL
    const uint32_t *from;      // NULL for a new game
    bool (*is_goal)(void *context, Arrival *arrival);
    void *context;
    uint32_t most_steps;
    bool fights_first; // instead of hurrying past
} Quest;

struct Playback {
    Replay *replay;
    uint32_t last_step_line;
    TypedMove last_move;
    uint32_t option, trigger, cause; // of the last step
    uint64_t sketch, sketch_before;
    uint64_t hash;   // of the play at its end, unless it waits more
    uint32_t ending; // that comes at the next tick, or NONE
    IndexList feats; // that it has begun
};

// ---- pursuit.c ----

// NULL if none is found.
Playback *qs_find_play(const Quest *quest);

// ---- goals.c ----

// To follow the witness's way, until the play bears out its claim.
Quest qs_quest_for(Model *model, const Witness *witness);
void qs_bear_out(Witness *witness, const Quest *quest);
// Whether waiting loses the game, and no buttons at all can help at the last tick. If so, it sets
// the arrival's `ticks_more` and `ending`.
bool qs_is_one_tick_from_losing(Model *model, Arrival *arrival);

// ---- playback.c ----

// A playback's script, played once more from a new game.
typedef struct Rerun {
    qs_Play *play;           // at the end
    qs_Play *before;         // just before the last step
    uint64_t *last_triggers; // that the last step started
    LIST(qs_Event) errors;
    TileList route; // in the level of the last step
} Rerun;

// False if the runtime doesn't go along.
bool qs_rerun(Checker *checker, const Playback *playback, Rerun *rerun);
void qs_end_rerun(Checker *checker, Rerun *rerun);

// ---- findings/doubts.c and findings/skills.c ----

typedef enum Doubtful {
    MAY_TRAP, // the move may lead into a trap
    MAY_LOSE, // or come before the player can get away, and end the game
    MAY_FAIL, // the player needs it, or needs to be ahead of it
} Doubtful;

// Each leaves a gap that names the cause, its place and a remedy.
void qs_note_doubtful_move(Model *model, const uint32_t *state, TypedMove move,
                           const Successor *successor, Doubtful why);
void qs_note_failed_feat(Model *model, uint32_t number);
