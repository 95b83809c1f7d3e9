// How code outside the runtime reads the workshop's part of a play.
#pragma once

#include "runtime/state.h"

static inline uint32_t customers_present(const qs_Play *play) {
    return play->state.shop.customers.count;
}

// In the order of their coming. Valid until the next command.
static inline const Customer *customer_at(const qs_Play *play, uint32_t index) {
    return &play->state.shop.customers.items[index];
}

static inline uint32_t customers_to_come(const qs_Play *play) {
    return play->state.shop.arrivals.count;
}

// Both are of the day under way or, in preparation, of the one before.
static inline uint32_t customers_served(const qs_Play *play) {
    return play->state.shop.day.served;
}

static inline Number coins_earned(const qs_Play *play) {
    return play->state.shop.day.earned;
}

// Indexed by DAY_PATIENCE and its kin.
static inline const Fine *day_values(const qs_Play *play) {
    return play->state.shop.day.values;
}

static inline bool losing_a_day_ends_the_run(const Image *image) {
    const WorkshopInfo *info = &image->info.workshop;
    return info->has_days && info->lost.destination.kind == GO_ENDING &&
           !image->endings[info->lost.destination.index].wins;
}

// As a player counts: once the last day is won, there is no next one.
static inline int day_to_show(const Image *image, int day) {
    uint32_t last = image->info.workshop.last_day;
    return last > 0 ? MIN(day, (int)last) : day;
}

static inline bool run_is_lost(const qs_Play *play) {
    return play->state.shop.day.run_is_lost;
}

// The worktop at which the player is working, or 0. Players count from 0.
static inline qs_ObjectId worktop_in_use(const qs_Play *play, uint32_t player) {
    return play->state.shop.working_at[player];
}

// Goes up with each craft that ends, and each order that is taken, where the player works.
static inline uint32_t jobs_done(const qs_Play *play, uint32_t player) {
    return play->shop_scratch.jobs_done[player];
}
