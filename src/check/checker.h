// A check in progress. An engine gathers evidence; findings.c plays that on the runtime, and words
// it.
#pragma once

#include "check/check.h"
#include "runtime/state.h"

#include <setjmp.h>

typedef enum TurnKind {
    TURN_START,  // a new game
    TURN_OPTION, // the option `index`
    TURN_ITEM,   // using the item `index`, which no option takes
    TURN_SIGNAL,
    TURN_ERRAND, // a whole move in a level; `index` tells it from the level's others
    TURN_ACTION, // of tables/model.h
} TurnKind;

// One move of a search.
typedef struct Turn {
    TurnKind kind;
    uint32_t index;
    // Play-script lines, each with its line end, for before and after the turn's own command. An
    // errand has no command of its own. Either may be NULL.
    const char *before;
    const char *after;
} Turn;

typedef LIST(Turn) TurnList;

// What a witness shows, and what its subject is.
typedef enum Claim {
    CLAIM_WIN,
    CLAIM_TRAP,        // the move that loses the game
    CLAIM_ENDLESS,     // the move into a conversation with no way out
    CLAIM_NO_OPTIONS,  // a choice
    CLAIM_RULE_BROKEN, // an `Always` rule
    CLAIM_TIE,         // a location, as for the next
    CLAIM_NO_VERSION,
    CLAIM_ERROR, // qs_error_subject
} Claim;

typedef struct Witness {
    Claim claim;
    uint32_t subject;
    TurnList turns;
    bool needs_skill; // a trap that leaves the player levels to play, where haste might help
} Witness;

// Beyond ContentKind, these are kept as bit sets too.
enum { SEEN_RULE = CONTENT_KIND_COUNT, SEEN_LOSING_OPTION, SEEN_FACT, SEEN_KIND_COUNT };

typedef struct Evidence {
    uint64_t *seen[SEEN_KIND_COUNT];
    uint64_t best_marks;
    uint64_t states;
    int latest_day, needed_day; // of a workshop: that play reached, and must reach to see all
    int lost_day;               // the latest that the bot tried to win and didn't
    bool is_complete;
    LIST(Witness) witnesses;
    IndexMap witnessed; // claims and subjects, including those whose turns are still to be traced
} Evidence;

typedef enum Stop { STOP_NONE, STOP_TIME, STOP_MEMORY, STOP_ASKED } Stop;

// A claim that holds in a state of the running search, or after one more turn from there.
typedef struct Sighting {
    Claim claim;
    uint32_t subject;
    uint32_t state;
    bool has_turn;
    Turn turn;
} Sighting;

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
    uint32_t most_branches;                  // for a search with reductions; 0 for any number
    Stop stop;
    const char *gap; // why a search that ran to its end still proves nothing, or NULL

    Evidence evidence;
    uint32_t state; // the one being expanded
    LIST(Sighting) sightings;
    uint64_t *single_marks; // the facts with one `!`
    IndexList many_marks;   // the checkpoints with more
} Checker;

#define CHECK_PUSH(checker, list, ...) ARENA_PUSH(&(checker)->arena, list, __VA_ARGS__)

static inline uint64_t *new_bits(Arena *arena, size_t count) {
    return ARENA_ARRAY(arena, uint64_t, words_for(count) + 1);
}

// The progress that so many `!` characters make.
static inline int percent_of(const Image *image, uint64_t marks) {
    uint64_t full = image->info.story.marks_for_full_progress;
    return full == 0 ? 0 : (int)MIN((200 * marks + full) / (2 * full), 100);
}

// ---- budget.c ----

double qs_clock_seconds(void);

// Starts the clock, and the counting of memory.
void qs_begin_budget(Checker *checker);

// What follows may run until this share of the whole time is gone.
void qs_allow_until(Checker *checker, double share);

// Also reports progress.
bool qs_must_stop(Checker *checker);

// An arena whose memory is counted, and is given back with the checker's at the latest.
void qs_open_arena(Checker *checker, Arena *arena);

// A blank, muted play that lasts as long as the check, or until qs_drop_plays.
qs_Play *qs_new_play(Checker *checker);
void qs_drop_plays(Checker *checker);

// ---- evidence.c ----

uint32_t qs_seen_count(const Image *image, int kind);
void qs_begin_evidence(Checker *checker);

// False if there is a witness to that already. Otherwise the caller must add one.
bool qs_is_news(Checker *checker, Claim claim, uint32_t subject);

// In the state being expanded, or after `turn` from there unless that is NULL.
void qs_sight(Checker *checker, Claim claim, uint32_t subject, const Turn *turn);

const Witness *qs_witness_to(const Checker *checker, Claim claim);
uint32_t qs_error_subject(const qs_Event *error);
bool qs_has_winning_ending(const Image *image);

// ---- findings.c ----

// Adds a finding without a replay. It is an error if its code is.
Finding *qs_add_finding(Checker *checker, Code code, uint32_t site, const char *format, ...)
    PRINTF_LIKE(4, 5);

void qs_report_evidence(Checker *checker);

// ---- unreachable.c ----

void qs_report_unreachable(Checker *checker);
