// A player for workshops. It acts only through play-script commands, so what it does is a replay.
// It keeps no memory: after an interruption, call it again.
#pragma once

#include "base/codes.h"
#include "image/image.h"
#include "play/runner.h"
#include "play/stopper.h"

typedef enum BotResult {
    BOT_DONE,
    BOT_INTERRUPTED, // by a special choice, a change of level, or an ending other than a lost day's
    BOT_FAILED,      // the day was lost, or the bot saw no way or was stopped; that proves nothing
} BotResult;

// Each adds its commands to `script`, a line each, unless that is NULL. The runner is best made
// `without_undo`, and the play must not be muted. The runner's `must_stop` is also asked while the
// bot thinks.

// Opens the shop if need be, and serves customers until the day ends. Without `Days`, it serves
// those who are there.
BotResult qs_bot_play_day(Runner *runner, Buffer *script);

// The same, but it is done at the next sale, or if the day ends without one. It fails if the shop
// isn't open.
BotResult qs_bot_serve_one(Runner *runner, Buffer *script);

// Gets the item into the player's hands. With `Days`, only what is on a pile can be had before the
// shop is open; while it is, the bot takes orders meanwhile but fills none.
BotResult qs_bot_craft(Runner *runner, uint32_t item, Buffer *script);

// Buys what it can afford, cheapest first.
BotResult qs_bot_buy_upgrades(Runner *runner, Buffer *script);

// ---- craftability.c ----

typedef struct CraftFault {
    Code code; // CODE_UNCRAFTABLE or CODE_SHADOWED_RECIPE
    uint32_t site;
    const char *text;
    uint32_t offer;      // the order that can't be filled, or NONE
    bool is_conditional; // its `Requires` reads more than `day`, so it may never be placed
} CraftFault;

typedef struct CraftFaults {
    LIST(CraftFault);
    const char *doubt; // why an order may be uncraftable all the same, or NULL
} CraftFaults;

// An order is called uncraftable only if that holds whatever triggers and requirements allow, other
// than requirements on `day` alone. The arena must not fail.
CraftFaults qs_find_craft_faults(Arena *arena, const qs_Game *game);

// The same, but if it is stopped it gives the faults found so far, and a doubt.
CraftFaults qs_find_craft_faults_until(Arena *arena, const qs_Game *game, Stopper stopper);

// ---- bounds.c ----

// In seconds: no single player can fill `count` of the orders on offer by that day in less, even
// with every upgrade and no walking. The arena must not fail.
Number qs_least_work(Arena *arena, const qs_Game *game, int day, uint32_t count);

// False where that day's customers may be removed, or stay at home with nothing to order.
bool qs_must_serve_all(Arena *arena, const qs_Game *game, int day);
