// The workshop's part of the state.
#pragma once

#include "runtime/world/world.h"

// One craft item.
// clang-format off
#define THING_MEMBERS(X) \
    X(uint32_t, item, SAVED("item"), HELD(SLOT_OBJECT, SLOT_GUESTS, SLOT_PLAYER)) \
    /* whose inputs it was made from; or NONE */ \
    X(uint32_t, recipe, SAVED("parts"), HELD(SLOT_OBJECT, SLOT_GUESTS, SLOT_PLAYER))
// clang-format on
STATE_RECORD(Thing, THING_MEMBERS);

typedef LIST(Thing) Things;

// What lies on a worktop, or is in someone's hands. It goes by the object's id, so it follows a
// player from level to level.
// clang-format off
#define HOLDER_MEMBERS(X) \
    /* oldest first. Those beyond a worktop's spots lie on temporary ones. */ \
    X(Things, things, LISTED, SAVED("items"), BY_MEMBERS) \
    X(qs_ObjectId, id, PLAIN, SAVED("id"), DERIVED("the object that its things are held with")) \
    X(qs_ObjectId, last_user, PLAIN, SAVED("last_user"), UNHELD("it is taken to be the player")) \
    /* or NONE */ \
    X(uint32_t, recipe, PLAIN, REBUILT("things"), DERIVED("things")) \
    X(uint32_t, ticks_done, PLAIN, SAVED("ticks_done"), UNHELD("a craft may end at any moment")) \
    X(uint32_t, ticks_needed, PLAIN, REBUILT("recipe, and the upgrades"), \
      DERIVED("recipe, and the upgrades")) \
    /* in `running` */ \
    X(bool, is_listed, PLAIN, REBUILT("recipe"), DERIVED("recipe"))
// clang-format on
STATE_OWNER(Holder, HOLDER_MEMBERS);

// clang-format off
#define CUSTOMER_MEMBERS(X) \
    X(qs_ObjectId, id, SAVED("id"), UNHELD("a customer's object is made as they are served")) \
    X(uint32_t, item, SAVED("item"), HELD(SLOT_SHOP)) \
    /* or NONE, for what a block has asked for */ \
    X(uint32_t, offer, SAVED("parts", "twins_before"), HELD(SLOT_SHOP)) \
    X(bool, is_taken, SAVED("taken"), UNHELD("taking the order is part of the sale")) \
    X(uint64_t, ticks_left, SAVED("ticks_left"), \
      UNHELD("serving in time is the skill of winning a day"))
// clang-format on
STATE_RECORD(Customer, CUSTOMER_MEMBERS);

typedef Fine DayFigures[DAY_VALUE_COUNT];

// clang-format off
#define DAY_MEMBERS(X) \
    X(DayFigures, values, SAVED("values"), DERIVED("the variable `day`")) \
    X(DayFigures, multipliers, SAVED("multipliers"), DERIVED("the image")) \
    /* where the shop is open; NONE in preparation */ \
    X(uint32_t, level, SAVED("open"), HELD(SLOT_SHOP)) \
    X(uint64_t, ticks_gone, SAVED("ticks_gone"), \
      UNHELD("serving in time is the skill of winning a day")) \
    X(uint64_t, length, SAVED("length"), UNHELD("it is only shown")) \
    X(Number, opening_coins, SAVED("opening_coins"), HELD(SLOT_SHOP)) \
    /* These two are of the day under way or, in preparation, of the one before. */ \
    X(uint32_t, served, SAVED("served"), UNHELD("it is only shown")) \
    X(Number, earned, SAVED("earned"), UNHELD("it is only shown")) \
    X(bool, run_is_lost, SAVED("run_is_lost"), UNHELD("it is set only as the game ends"))
// clang-format on
STATE_RECORD(Day, DAY_MEMBERS);

// clang-format off
#define SHOP_MEMBERS(X) \
    /* those past `holders_by_id`'s count are spare */ \
    X(LIST(Holder), holders, CUSTOM, SAVED("holders"), BY_MEMBERS) \
    X(IndexMap, holders_by_id, MAP, REBUILT("holders"), DERIVED("holders")) \
    /* holders that may have a recipe that runs by itself */ \
    X(IndexList, running, LISTED, REBUILT("holders"), DERIVED("holders")) \
    /* in the order of their coming */ \
    X(LIST(Customer), customers, LISTED, SAVED("customers"), BY_MEMBERS) \
    /* by `ticks_gone`, soonest last. A search holds how many there are. */ \
    X(LIST(uint64_t), arrivals, LISTED, SAVED("arrivals"), HELD(SLOT_SHOP)) \
    X(ByPlayer, working_at, PLAIN, SAVED("working_at"), \
      UNHELD("the player can start or stop work at will")) \
    X(Day, day, PLAIN, SAVED("values"), BY_MEMBERS)
// clang-format on
STATE_OWNER(Shop, SHOP_MEMBERS);

// How far the workshop has got within a play, for those who wait for it. It isn't saved.
typedef struct ShopScratch {
    uint32_t jobs_done[MAX_PLAYERS]; // crafts ended and orders taken, where the player works
    IndexList ending;                // slots of the worktops whose craft ends in this tick
} ShopScratch;

// A new game's shop, which owns no memory yet.
void qs_shop_init(const Image *image, Shop *to);

void qs_shop_start(qs_Play *play, Shop *to);
void qs_shop_copy(qs_Play *play, const Shop *from);
void qs_shop_release(qs_Play *play, Shop *from);
