// Works out the bot's next step from what lies on the worktops now.
//
// A plan walks down from what is wanted to what is there. On the way it claims things and locks
// worktops, so that later wishes leave them alone. The first step that it meets is the one to take.
#pragma once

#include "play/stopper.h"
#include "runtime/workshop/routes.h"
#include "runtime/workshop/workshop.h"

// A worktop of the level.
typedef struct Station {
    uint32_t slot;
    uint32_t type;
    const Thing *things;
    uint32_t count;
    uint32_t recipe;    // that its things match, or NONE
    uint64_t loaded;    // of those claimed, the ones for a recipe here that lacks other inputs
    uint64_t claimed;   // a bit for each of its first things
    uint32_t wanted_at; // the station that its last thing is claimed for, or NONE
    bool is_locked;
} Station;

typedef enum StepKind { STEP_NONE, STEP_CARRY, STEP_CLEAR, STEP_WORK } StepKind;

// STEP_CARRY to NONE only takes. STEP_CLEAR takes the last thing off, to be put anywhere.
typedef struct BotStep {
    StepKind kind;
    uint32_t from;
    uint32_t to;
} BotStep;

// Putting an item on a station, or crafting a recipe there. The other of the two is NONE.
typedef struct Stoking {
    uint32_t station;
    uint32_t item;
    uint32_t recipe;
} Stoking;

// Putting fuel on a worktop loses its progress. So each time that a craft runs out of fuel on the
// way, the next is given one load more.
typedef struct Stockpile {
    uint32_t recipe;
    Stoking stoking;
    int stalls;
    int loads_left;
} Stockpile;

typedef struct Plan {
    qs_Play *play;
    Arena *arena; // must not fail
    LIST(Station) stations;
    Routes routes;
    BotStep step;
    bool is_waiting; // for a recipe that runs by itself
    bool is_urgent;  // the step saves something from the next such recipe
    int effort_left;
    Stockpile stockpile;
    qs_Play *trial;  // for trying things out; made when first needed, and the owner's to destroy
    Stopper stopper; // cuts surveys and trials short, which leaves the plan valid but poor
} Plan;

// Lists the level's worktops, and finds the routes that they allow now.
void qs_survey(Plan *plan);

// Forgets all claims, and looks at the worktops afresh.
void qs_begin_plan(Plan *plan);

// Plans for the item to be put on station `to`, or held if that is NONE.
void qs_plan_delivery(Plan *plan, uint32_t item, Range parts, uint32_t to);

// The best station to put a thing down on, or NONE. It is the last on `from`, or in the hands.
uint32_t qs_find_room(const Plan *plan, Thing thing, uint32_t from);

// The reachable one nearest to the player, or NONE. For ROLE_PILE, it must give the item.
uint32_t qs_nearest_station(const Plan *plan, Role role, uint32_t item);
