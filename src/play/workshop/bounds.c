// Lower bounds on the work that orders take.
//
// Each item is given a worth such that no recipe's outputs are worth more than its inputs and its
// time together. No run can then make more worth than it spends time. Worths start at 0 and only
// grow, so this holds after any number of sweeps.
#include "play/workshop/bot.h"

#include "play/workshop/stock.h"
#include "runtime/workshop/workshop.h"

enum { MOST_SWEEPS = 64 };

static Number least_seconds(const Image *image, const Recipe *recipe) {
    Fine speed = FINE_ONE;
    for (const Upgrade *upgrade = image->upgrades;
         upgrade < image->upgrades + image->count.upgrades; upgrade++) {
        speed = upgrade->worktop == recipe->worktop || upgrade->worktop == NONE
                    ? fine_multiply(speed, MAX(upgrade->speed, FINE_ONE))
                    : speed;
    }
    return seconds_in(qs_craft_ticks(recipe, speed));
}

// What is neither an input nor on offer need have no share in the worth of a recipe's outputs.
static uint64_t *find_useful(Arena *arena, const Image *image) {
    uint64_t *is_useful = ARENA_ARRAY(arena, uint64_t, words_for(image->count.craft_items));
    for (uint32_t i = 0; i < image->count.offers; i++) {
        bit_set(is_useful, image->offers[i].item);
    }
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        for (uint32_t input = 0; input < image->recipes[i].inputs.count; input++) {
            bit_set(is_useful, craft_list(image, image->recipes[i].inputs)[input]);
        }
    }
    return is_useful;
}

// Counting only the time at one type of worktop or, for NONE, only that of the player's own work.
static Number cheapest_order(Arena *arena, const Image *image, const Stock *stock, uint32_t type,
                             int day) {
    Number *worths = ARENA_ARRAY(arena, Number, image->count.craft_items);
    Number *next = ARENA_ARRAY(arena, Number, image->count.craft_items);
    const uint64_t *is_useful = find_useful(arena, image);
    for (int sweep = 0; sweep < MOST_SWEEPS; sweep++) {
        for (uint32_t item = 0; item < image->count.craft_items; item++) {
            next[item] = bit_test(stock->is_given, item) ? 0 : NUMBER_MAX;
        }
        for (const Recipe *recipe = image->recipes; recipe < image->recipes + image->count.recipes;
             recipe++) {
            Number worth = (type == NONE ? recipe->needs_work : recipe->worktop == type)
                               ? least_seconds(image, recipe)
                               : 0;
            for (uint32_t i = 0; i < recipe->inputs.count; i++) {
                worth += worths[craft_list(image, recipe->inputs)[i]];
            }
            uint32_t shares = 0;
            for (uint32_t i = 0; i < recipe->outputs.count; i++) {
                shares += bit_test(is_useful, craft_list(image, recipe->outputs)[i]);
            }
            for (uint32_t i = 0;
                 i < recipe->outputs.count && stock->worktop_counts[recipe->worktop] > 0; i++) {
                Number *output = &next[craft_list(image, recipe->outputs)[i]];
                *output = MIN(*output, worth / MAX(shares, 1));
            }
        }
        if (memcmp(worths, next, image->count.craft_items * sizeof *next) == 0) {
            break;
        }
        memcpy(worths, next, image->count.craft_items * sizeof *next);
    }
    Number least = NUMBER_MAX;
    for (const Offer *offer = image->offers; offer < image->offers + image->count.offers; offer++) {
        least = offer->from_day <= (uint32_t)day ? MIN(least, worths[offer->item]) : least;
    }
    return least;
}

// Customers stay at home while nothing is on offer.
static bool has_sure_offer(const Image *image, int day) {
    for (const Offer *offer = image->offers; offer < image->offers + image->count.offers; offer++) {
        if (offer->from_day <= (uint32_t)day && offer->hook.written == 0) {
            return true;
        }
    }
    return false;
}

Number qs_least_work(Arena *arena, const Image *image, int day, uint32_t count) {
    Stock stock = qs_take_stock(arena, image);
    if (stock.may_remove_customers || !has_sure_offer(image, day)) {
        return 0;
    }
    Number most = cheapest_order(arena, image, &stock, NONE, day) * count;
    for (uint32_t type = 0; type < image->count.worktops; type++) {
        uint32_t worktops = stock.worktop_counts[type];
        if (worktops > 0 && worktops != NONE && image->worktops[type].recipe_count > 0) {
            Number shared = cheapest_order(arena, image, &stock, type, day) * count / worktops;
            most = MAX(most, shared);
        }
    }
    return number_limit(most);
}
