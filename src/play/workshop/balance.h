// Lets the bot play many runs of a workshop, and sums up each day.
#pragma once

#include "play/workshop/bot.h"

typedef struct BalanceDef {
    const qs_Game *game;
    uint32_t runs; // with the seeds from 1 up
    int most_days;
    // Optional. False stops after the run that has just ended.
    bool (*progress)(void *context, uint32_t runs_done);
    void *context;
    Stopper stopper; // ends it at any point, with what it has so far
} BalanceDef;

// Times are in seconds.
typedef struct DayBalance {
    uint32_t customers;
    Number patience, order_patience, gap;
    Number least_work; // see qs_least_work
    Number time;       // until the last customer's patience could run out
    uint32_t runs_played;
    uint32_t runs_won;
    bool is_cut_off;   // the last run was stopped before it had won or lost this day
    Number time_taken; // by the bot, on average over the runs that it won
} DayBalance;

typedef struct Balance {
    const char *problem;   // why there is nothing to balance, or NULL
    LIST(DayBalance) days; // from day 1
    uint32_t runs;         // that were begun
    bool was_stopped;
    int last_day_won;
    int first_impossible_day; // or 0
    bool fails_at_once;       // that day has time enough in all, but not for its first customer
    // Wins up to the last day won. NULL if none was, or if the bot had to be put in the workshop
    // because no play of its own leads there.
    const char *replay;
    uint64_t replay_seed;
} Balance;

// The arena must not fail.
Balance qs_balance(Arena *arena, const BalanceDef *def);

// A run that was stopped says nothing of the days that it didn't finish.
static inline uint32_t runs_that_count(const Balance *balance, const DayBalance *day) {
    return balance->runs - day->is_cut_off;
}

// Of the runs that count, from 0 to 1.
static inline Number share_won(const Balance *balance, const DayBalance *day) {
    return (Number)day->runs_won * QS_ONE / MAX(runs_that_count(balance, day), 1);
}
