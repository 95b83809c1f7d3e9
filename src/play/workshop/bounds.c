// Lower bounds on the work that orders take.
//
// Each item is given a worth such that no recipe's outputs are worth more than its inputs and its
// time together. No run can then make more worth than it spends time. Worths start at 0 and only
// grow, so this holds after any number of sweeps.
#include "play/workshop/bot.h"

#include "play/workshop/stock.h"
#include "runtime/workshop/workshop.h"

enum { MOST_SWEEPS = 64 };

static Number least_seconds(const Image *image, const Stock *stock, const Recipe *recipe) {
    if (bit_test(stock->is_off_site, recipe->worktop)) {
        return 0;
    }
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

static Number least_on_offer(const Image *image, const Number *by_item, const uint64_t *offers) {
    Number least = NUMBER_MAX;
    for (uint32_t i = 0; i < image->count.offers; i++) {
        least = bit_test(offers, i) ? MIN(least, by_item[image->offers[i].item]) : least;
    }
    return least;
}

// Counting only the time at one type of worktop or, for NONE, only that of the player's own work.
static Number cheapest_order(Arena *arena, const Image *image, const Stock *stock, uint32_t type,
                             const uint64_t *offers) {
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
                               ? least_seconds(image, stock, recipe)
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
    return least_on_offer(image, worths, offers);
}

// A recipe can't start before its slowest input is made, however many hands and worktops there are.
static Number quickest_order(Arena *arena, const Image *image, const Stock *stock,
                             const uint64_t *offers) {
    Number *soonest = ARENA_ARRAY(arena, Number, image->count.craft_items);
    for (uint32_t item = 0; item < image->count.craft_items; item++) {
        soonest[item] = bit_test(stock->is_given, item) ? 0 : NUMBER_MAX;
    }
    for (bool improved = true, forward = true; improved; forward = !forward) {
        improved = false;
        for (uint32_t i = 0; i < image->count.recipes; i++) {
            const Recipe *recipe = &image->recipes[forward ? i : image->count.recipes - 1 - i];
            Number end = stock->worktop_counts[recipe->worktop] > 0 ? 0 : NUMBER_MAX;
            for (uint32_t input = 0; input < recipe->inputs.count; input++) {
                end = MAX(end, soonest[craft_list(image, recipe->inputs)[input]]);
            }
            end += least_seconds(image, stock, recipe);
            for (uint32_t output = 0; output < recipe->outputs.count; output++) {
                Number *known = &soonest[craft_list(image, recipe->outputs)[output]];
                improved |= end < *known;
                *known = MIN(*known, end);
            }
        }
    }
    return least_on_offer(image, soonest, offers);
}

// Those that may be on offer or, with `surely`, that must be. NULL for none.
static const uint64_t *find_offers(Arena *arena, const qs_Game *game, int day, bool surely) {
    const Image *image = &game->image;
    qs_Play *scratch = qs_play_create(game, arena->allocator);
    uint64_t *offers = ARENA_ARRAY(arena, uint64_t, words_for(image->count.offers));
    bool has_any = false;
    for (uint32_t i = 0; i < image->count.offers; i++) {
        Truth truth = image->offers[i].from_day > (uint32_t)day
                          ? TRUTH_FALSE
                          : qs_truth_on_day(scratch, &image->offers[i].hook.guard, (uint32_t)day);
        bit_put(offers, i, surely ? truth == TRUTH_TRUE : truth != TRUTH_FALSE);
        has_any |= bit_test(offers, i);
    }
    return has_any ? offers : NULL;
}

bool qs_must_serve_all(Arena *arena, const qs_Game *game, int day) {
    return find_offers(arena, game, day, true) &&
           !qs_take_stock(arena, &game->image).may_remove_customers;
}

Number qs_least_work(Arena *arena, const qs_Game *game, int day, uint32_t count) {
    const Image *image = &game->image;
    const uint64_t *offers = find_offers(arena, game, day, false);
    Stock stock = qs_take_stock(arena, image);
    if (count == 0 || !offers) {
        return 0;
    }
    Number most = cheapest_order(arena, image, &stock, NONE, offers) * count;
    Number chain = quickest_order(arena, image, &stock, offers);
    most = MAX(most, chain);
    for (uint32_t type = 0; type < image->count.worktops; type++) {
        uint32_t worktops = stock.worktop_counts[type];
        if (worktops > 0 && worktops != NONE && image->worktops[type].recipe_count > 0) {
            Number shared = cheapest_order(arena, image, &stock, type, offers) * count / worktops;
            most = MAX(most, shared);
        }
    }
    return number_limit(most);
}
