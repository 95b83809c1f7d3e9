// A check in progress. An engine gathers evidence; replay/ finds real plays that bear it out, and
// findings/ words it. docs/proof.md has the method.
#pragma once

#include "base/codes.h"
#include "check/check.h"
#include "check/moves.h"
#include "runtime/intervene.h"

#include <setjmp.h>

// What a witness shows, and what its subject is.
typedef enum Claim {
    CLAIM_WIN,
    CLAIM_TRAP,        // the cause of the losing move
    CLAIM_ENDLESS,     // likewise, of the move into a conversation with no way out
    CLAIM_NO_OPTIONS,  // a choice
    CLAIM_RULE_BROKEN, // an `Always` rule
    CLAIM_POSSIBLE,    // a `Possible` rule
    CLAIM_TIE,         // a location, as for the next
    CLAIM_NO_VERSION,
    CLAIM_ERROR, // qs_error_subject
    CLAIM_FEAT,  // a feat that play can call for
} Claim;

// A move of the model, and the sketch of where it leads.
typedef struct Waypoint {
    TypedMove move;
    uint64_t sketch;
    uint32_t offer; // that it is a sale of, or NONE
} Waypoint;

typedef LIST(Waypoint) Way;

// A play on the real runtime.
typedef struct Playback Playback;

// Beyond ContentKind, these are kept as bit sets too.
enum { SEEN_RULE = CONTENT_KIND_COUNT, SEEN_LOSING_OPTION, SEEN_FACT, SEEN_OFFER, SEEN_KIND_COUNT };

// What may still be had after a state. They are NULL where the search couldn't tell.
typedef struct Prospects {
    uint64_t *facts, *locations, *endings;
} Prospects;

typedef struct Witness {
    Claim claim;
    uint32_t subject;
    Way way; // from the start, whose move is the first
    // For a trap.
    Prospects before, after;
    TrapScene scene; // what the search knows of it

    Playback *playback; // NULL until a real play bears it out
    bool is_tried;
} Witness;

typedef struct Evidence {
    uint64_t *seen[SEEN_KIND_COUNT];
    uint64_t best_marks;
    uint64_t states;
    bool is_complete;
    LIST(Witness) witnesses;
    IndexMap witnessed; // claims and subjects, including those whose ways are still to be traced
    IndexList feats;    // that the proof rests on
} Evidence;

typedef enum Stop { STOP_NONE, STOP_TIME, STOP_MEMORY, STOP_ASKED } Stop;

// Why a search proves nothing, and where the cause is.
typedef struct Gap {
    const char *text; // or NULL
    uint32_t site;
} Gap;

typedef struct Checker {
    CheckDef def;
    const qs_Game *game;
    const Image *image;
    CheckReport *report;

    Arena arena;       // failure jumps to `out_of_memory`
    qs_Allocator heap; // counts what it gives
    size_t bytes_used;
    LIST(qs_Play *) plays;
    jmp_buf out_of_memory;

    double started, deadline, next_progress; // the deadline is that of the present stage
    bool is_trial; // a search with reductions soon gives up if they leave many branches
    bool is_judging, is_interrupted;
    Stop stop;
    Gap gap;

    Evidence evidence;
    LIST(Feat) feats;
} Checker;

#define CHECK_PUSH(checker, list, ...) ARENA_PUSH(&(checker)->arena, list, __VA_ARGS__)

static inline uint64_t *new_bits(Arena *arena, size_t count) {
    return ARENA_ARRAY(arena, uint64_t, words_for(count) + 1);
}

static inline uint32_t *new_nones(Arena *arena, size_t count) {
    return memset(ARENA_ARRAY(arena, uint32_t, count + 1), 0xFF, count * sizeof(uint32_t));
}

// The progress that so many `!` characters make.
static inline int percent_of(const Image *image, uint64_t marks) {
    uint64_t full = image->info.story.marks_for_full_progress;
    return full == 0 ? 0 : (int)MIN((200 * marks + full) / (2 * full), 100);
}

// ---- budget.c ----

// Starts the clock, and the counting of memory.
void qs_begin_budget(Checker *checker);
// What follows may run until this share of the whole time is gone.
void qs_allow_until(Checker *checker, double share);
// The same, for work on what a search has found: it goes on after an interruption, and may use the
// memory that searches leave.
void qs_begin_judging(Checker *checker, double share);
// Also reports progress.
bool qs_must_stop(Checker *checker);
// An arena whose memory is counted, and is given back with the checker's at the latest.
void qs_open_arena(Checker *checker, Arena *arena);
// A blank, muted play that lasts as long as the check, or until it is dropped.
qs_Play *qs_new_play(Checker *checker);
void qs_drop_play(Checker *checker, qs_Play *play);
void qs_drop_plays(Checker *checker);

// ---- evidence.c ----

uint32_t qs_seen_count(const Image *image, int kind);
void qs_begin_evidence(Checker *checker);
bool qs_is_witnessed(const Checker *checker, Claim claim, uint32_t subject);
// False if there is a witness to that already. Otherwise the caller must add one.
bool qs_is_news(Checker *checker, Claim claim, uint32_t subject);
Witness *qs_witness_to(const Checker *checker, Claim claim);
uint32_t qs_error_subject(const qs_Event *error);
bool qs_has_winning_ending(const Image *image);
// Only the first is kept.
void qs_note_gap(Checker *checker, uint32_t site, const char *format, ...) PRINTF_LIKE(3, 4);
Prospects qs_new_prospects(Checker *checker);

// ---- findings/diagnostic.c ----

Finding *qs_add_finding(Checker *checker, Code code, uint32_t site, const char *format, ...)
    PRINTF_LIKE(4, 5);

static inline const Feat *feat_at(const Checker *checker, uint32_t feat) {
    return &checker->feats.items[feat];
}

// Reaching it counts as finishing the game.
static inline bool is_good_ending(const Image *image, uint32_t ending) {
    return image->endings[ending].wins || image->endings[ending].is_fair;
}

static inline void reverse_indices(IndexList *list) {
    for (uint32_t i = 0; i < list->count / 2; i++) {
        uint32_t index = list->items[i];
        list->items[i] = list->items[list->count - 1 - i];
        list->items[list->count - 1 - i] = index;
    }
}
