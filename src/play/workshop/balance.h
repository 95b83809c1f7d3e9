// Lets the bot play many runs of a workshop, and sums up each day.
#pragma once

#include "play/workshop/bot.h"

// A share that nothing is known of.
enum { UNKNOWN_SHARE = -1 };

// Times are in seconds.
typedef struct DayBalance {
    uint32_t customers;
    Number patience, order_patience, gap;
    Number least_work; // see qs_least_work
    Number time;       // until the last customer's patience could run out

    // A run that was stopped, or that the story ended first, is in neither count.
    uint32_t runs_won, runs_lost;
    uint32_t runs_cut_off; // by the stopper, in this day or an earlier one
    uint32_t sales;        // in all the runs that won
    Number total_time;     // likewise
    bool is_supposed;      // some run got here only because the shop was opened for it
    Number survival;       // the share of runs that get through it, from 0 to 1
} DayBalance;

// One of the story's, as against that of a lost day. A run whose shop had to be opened for it
// reaches none, since no player could follow it.
typedef struct ReachedEnding {
    const char *title;
    uint32_t runs;
    int last_day; // the latest that such a run had begun; 0 for none
} ReachedEnding;

typedef struct Balance {
    const char *problem;   // why there is nothing to balance, or NULL
    LIST(DayBalance) days; // from day 1
    uint32_t runs;         // that were begun
    bool was_stopped;
    uint32_t runs_cut_off;    // of those, by the stopper
    int last_day_won;         // by the luckiest run
    int typical_day_won;      // the last that at least half of the runs get through
    int first_impossible_day; // or 0
    bool fails_at_once;       // that day has time enough in all, but not for its first customer
    LIST(ReachedEnding) endings;
    int closed_day; // the first on which the bot couldn't open the shop, or 0
    const char *why_closed;
    bool was_placed; // some run found no way through the story, and was put in the workshop
    // Wins up to the last day won. NULL if none was, or if the bot had to be put in the workshop
    // because no play of its own leads there.
    const char *replay;
    uint64_t replay_seed;
} Balance;

typedef struct BalanceDef {
    const qs_Game *game;
    uint32_t runs; // with the seeds from 1 up
    int most_days;
    // Optional: called whenever the runs under way have all played another day.
    void (*progress)(void *context, const Balance *so_far);
    void *context;
    Stopper stopper; // ends it at any point, with what it has so far
} BalanceDef;

// The arena must not fail.
Balance qs_balance(Arena *arena, const BalanceDef *def);

// Of the day's `survival`, only what the game itself allows.
static inline bool survival_is_known(const DayBalance *day) {
    return day->survival != UNKNOWN_SHARE && !day->is_supposed;
}

// By the bot, on average over the runs that it won.
static inline Number time_taken(const DayBalance *day) {
    return day->total_time / MAX(day->runs_won, 1);
}
