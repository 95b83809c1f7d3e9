// The workshop's part of the state.
#pragma once

#include "runtime/world/world.h"

// One craft item.
typedef struct Thing {
    uint32_t item;
    uint32_t recipe; // whose inputs it was made from; or NONE
} Thing;

typedef LIST(Thing) Things;

// What lies on a worktop, or is in someone's hands. It goes by the object's id, so it follows a
// player from level to level.
typedef struct Holder {
    Things things; // oldest first. Those beyond a worktop's spots lie on temporary ones.
    qs_ObjectId id;
    qs_ObjectId last_user;
    uint32_t recipe; // or NONE
    uint32_t ticks_done;
    uint32_t ticks_needed;
    bool is_listed; // in `running`
} Holder;

typedef struct Customer {
    qs_ObjectId id;
    uint32_t item;
    uint32_t offer; // or NONE, for what a block has asked for
    bool is_taken;
    uint64_t ticks_left;
} Customer;

typedef struct Day {
    Fine values[DAY_VALUE_COUNT];
    Fine multipliers[DAY_VALUE_COUNT];
    uint32_t level; // where the shop is open; NONE in preparation
    uint64_t ticks_gone;
    uint64_t length;
    Number opening_coins;
    // Of the day under way or, in preparation, of the one before.
    uint32_t served;
    Number earned;
    bool run_is_lost;
} Day;

typedef struct Shop {
    LIST(Holder) holders; // those past `holders_by_id`'s count are spare
    IndexMap holders_by_id;
    IndexList running;        // holders that may have a recipe that runs by itself
    LIST(Customer) customers; // in the order of their coming
    LIST(uint64_t) arrivals;  // by `ticks_gone`, soonest last
    qs_ObjectId working_at[MAX_PLAYERS];
    Day day;
} Shop;

// How far the workshop has got within a play, for those who wait for it. It isn't saved.
typedef struct ShopScratch {
    uint32_t jobs_done[MAX_PLAYERS]; // crafts ended and orders taken, where the player works
    IndexList ending;                // slots of the worktops whose craft ends in this tick
} ShopScratch;

void qs_shop_init(const Image *image, Shop *shop);
void qs_shop_copy(qs_Play *play, const Shop *from);
void qs_shop_release(qs_Play *play, Shop *shop);
