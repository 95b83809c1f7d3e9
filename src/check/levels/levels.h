// The search of a game with levels, under unhurried play. Each move is made on the real simulation,
// by play-script commands, and states are compared as situations: see situation.c.
#pragma once

#include "base/table.h"
#include "check/matching.h"
#include "check/observe.h"
#include "check/usage.h"
#include "play/runner.h"

// ---- survey.c: what the game's triggers can notice ----

// An object's parts in the game.
typedef enum Part {
    PART_MENTIONED = 1 << 0, // without this, nothing changes or reads it
    PART_USED = 1 << 1,
    PART_MET = 1 << 2,
    PART_MORTAL = 1 << 3,   // its health matters
    PART_PLACED = 1 << 4,   // its zone matters
    PART_MOVED = 1 << 5,    // a trigger may send it somewhere
    PART_LANDMARK = 1 << 6, // something is sent to it, or measured from it
    PART_FILLED = 1 << 7,   // what is put on it matters
    PART_RANKED = 1 << 8,   // it matters which of its kind comes first
} Part;

typedef struct Mention {
    uint32_t filter;
    uint32_t trigger;
    uint32_t parts;
    Number reach; // if above 0, it matters whether the player is this near to a match
} Mention;

typedef struct Survey {
    Checker *checker;
    Usage usage;
    Matcher matcher;
    LIST(Mention) mentions;
    IndexMap parts_by_kind;
    LIST(ObjectKind) kinds; // of all that can exist

    uint64_t *is_idle;     // by trigger: it changes nothing that matters
    uint64_t *tends_fuel;  // by trigger: see fuel.c
    uint64_t *areas;       // by name: something tests for it
    uint64_t *fields;      // that are read
    uint64_t *keeps_place; // by level: a player can return to where they left
    uint64_t *craft_items; // that a condition, or a trigger that isn't idle, mentions
    uint64_t *kept_items;  // those that `holding` looks for
    bool reads_assets;
    bool has_rings;        // some mention has a reach
    bool reads_tiles;      // the player's very tile matters
    bool reads_exact_time; // otherwise `time` is only compared with the moments
    LIST(uint64_t) moments;
} Survey;

void qs_survey_game(Checker *checker, Survey *survey);
uint32_t qs_parts_of(Survey *survey, ObjectKind kind);

static inline ObjectKind kind_in(const World *world, uint32_t slot) {
    return (ObjectKind){world->prototypes[slot], .name = world->names[slot]};
}

static inline uint32_t parts_in(Survey *survey, const World *world, uint32_t slot) {
    return qs_parts_of(survey, kind_in(world, slot));
}

// Whether it makes any difference where this object walks.
static inline bool is_extra(uint32_t parts, bool is_player) {
    return !is_player && !(parts & (PART_MET | PART_MORTAL | PART_PLACED | PART_LANDMARK));
}

// ---- fuel.c ----

// Sets `tends_fuel`, and takes fuel out of what the survey's usage reads.
void qs_find_fuel(Survey *survey);

// ---- future.c: what can still be read, once some chapters are over ----

typedef struct Future {
    uint32_t number;
    uint64_t *facts, *variables, *triggers;
    uint64_t *is_left_out; // by trigger: it is over for good, or idle
    uint64_t *levels;      // and after those, a bit for the workshop
} Future;

typedef struct Futures {
    LIST(Future) all;
    Table by_start, by_bits;
    LIST(uint64_t) key;
} Futures;

const Future *qs_future_of(Survey *survey, Futures *futures, const qs_Play *play);

// ---- zones.c ----

// A level's open tiles, in two ways. A region is all that can be walked to. A zone is the part of
// one in which no trigger can tell where the player is. Each is known by its first cell; a blocked
// tile has NONE.
typedef struct Zones {
    uint32_t *region;
    uint32_t *zone;
} Zones;

typedef struct ZoneCache {
    Arena arena;
    size_t cells_kept;
    Table by_layout;
    LIST(Zones) all;
    IndexList layout, queue;
} ZoneCache;

static inline TilePoint tile_at(const World *world, uint32_t cell) {
    return (TilePoint){(int32_t)(cell % world->level->width),
                       (int32_t)(cell / world->level->width)};
}

// Valid until qs_trim_zones.
Zones qs_zones_of(Survey *survey, ZoneCache *cache, const World *world);
void qs_trim_zones(Survey *survey, ZoneCache *cache);

// ---- situation.c ----

typedef struct LevelSpace LevelSpace;

// Leaves the situation's words in the space's `words`.
void qs_describe_situation(LevelSpace *levels, const qs_Play *play, bool is_doomed);

// ---- errands.c ----

typedef enum ErrandKind {
    ERRAND_COMMANDS, // the lines
    ERRAND_SCRIPT,   // the lines, which count only if none fails
    ERRAND_WAIT,     // until something changes
    ERRAND_OUTWAIT,  // for a slow timer, whatever quicker things do meanwhile

    // These three play their lines first.
    ERRAND_WIN_DAY,
    ERRAND_LOSE_DAY,
    ERRAND_CRAFT,
} ErrandKind;

typedef struct Errand {
    ErrandKind kind;
    const char *lines;
    uint32_t subject; // tells it from the level's others
    uint32_t item;    // to craft; for ERRAND_WIN_DAY, the customers' taste
} Errand;

typedef LIST(Errand) ErrandList;

// What the player can set out to do. Text is in the space's scratch arena.
void qs_list_errands(LevelSpace *levels, qs_Play *play, ErrandList *errands);

// A filter that picks this object.
const char *qs_filter_for(Arena *arena, const Image *image, const World *world, uint32_t slot);

// ---- chores.c ----

// Whether the shop is open here, or a customer waits.
bool qs_has_customers(const qs_Play *play);

// Gives whether the player has time for other errands too.
bool qs_list_chores(LevelSpace *levels, qs_Play *play, ErrandList *errands);

bool qs_run_bot(LevelSpace *levels, const Errand *errand);

// ---- acting.c ----

// Plays one command on the space's play, and adds it to the transcript. False if it was refused.
bool qs_obey(LevelSpace *levels, const char *line);

// Lets time pass until no timed wait or `move` is pending.
void qs_settle(LevelSpace *levels);

// False if it came to nothing.
bool qs_run_errand(LevelSpace *levels, const Errand *errand);

// Whether the player is under an attack that ends the game if they do nothing.
bool qs_is_being_beaten(LevelSpace *levels, const qs_Play *play);

// Adds the triggers that have started to the evidence. True if any was other than idle.
bool qs_note_triggers(LevelSpace *levels);

RunnerListener qs_level_listener(LevelSpace *levels);

// ---- level_space.c ----

typedef struct Edge {
    Turn turn;
    uint32_t to;
} Edge;

// A situation, and the first state that was found in it, which stands for all.
typedef struct Situation {
    qs_Play *play; // until it is expanded
    uint32_t traits;
    Range edges;
} Situation;

struct LevelSpace {
    Space space;
    Survey survey;
    Futures futures;
    ZoneCache zones;
    Arena scratch; // emptied before each expansion

    Table numbers;      // of situations, by their words
    Table descriptions; // of objects and levels, likewise
    IndexList words, object_words, level_words;
    LIST(Situation) situations;
    LIST(Edge) edges;
    LIST(qs_Play *) spare_plays;

    // The turn that is being made.
    qs_Play *play;
    Runner *runner;
    Dice dice;
    TurnList turns;
    Buffer transcript;
    IndexList errors;
    uint64_t *triggers_run;
    bool waiting_is_fatal; // in the situation that is being expanded
    uint64_t quiet_ticks;  // of a wait: how far some outcome has got with nothing changed
};

Space *qs_level_space(Checker *checker);
