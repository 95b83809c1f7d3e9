#include "runtime/workshop/routes.h"

#include "runtime/workshop/workshop.h"

// What carrying one item is taken to cost, in seconds.
#define CARRYING QS_ONE

uint32_t qs_count_in(const Image *image, Range list, uint32_t item) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        count += craft_list(image, list)[i] == item;
    }
    return count;
}

bool qs_routes_init(Routes *routes, Arena *arena, const Image *image) {
    uint32_t items = image->count.craft_items;
    uint32_t recipes = image->count.recipes;
    *routes = (Routes){ARENA_ARRAY(arena, uint64_t, words_for(items)),
                       ARENA_ARRAY(arena, uint64_t, words_for(recipes)),
                       NULL,
                       ARENA_ARRAY(arena, Number, items),
                       ARENA_ARRAY(arena, uint32_t, items),
                       ARENA_ARRAY(arena, Number, recipes),
                       ARENA_ARRAY(arena, uint32_t, recipes)};
    return routes->is_raw && routes->is_usable && routes->item_costs && routes->recipes &&
           routes->recipe_costs && routes->leads;
}

void qs_routes_assume_all_piles(Routes *routes, const Image *image) {
    bool has_piles = false;
    for (uint32_t i = 0; i < image->count.worktops; i++) {
        if (image->worktops[i].role == ROLE_PILE) {
            bit_set(routes->is_raw, image->worktops[i].gives);
            has_piles = true;
        }
    }
    for (uint32_t item = 0; !has_piles && item < image->count.craft_items; item++) {
        bit_set(routes->is_raw, item);
    }
    for (uint32_t i = 0; !has_piles && i < image->count.recipes; i++) {
        const Recipe *recipe = &image->recipes[i];
        for (uint32_t output = 0; output < recipe->outputs.count; output++) {
            bit_clear(routes->is_raw, craft_list(image, recipe->outputs)[output]);
        }
    }
}

void qs_routes_assume_gifts(Routes *routes, const Image *image) {
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        if (image->instructions[i].operation == OP_PUT) {
            bit_set(routes->is_raw, image->instructions[i].b);
        }
    }
}

static Number add_costs(Number a, Number b) {
    return a == UNOBTAINABLE || b == UNOBTAINABLE ? UNOBTAINABLE
                                                  : MIN(a + b, MAX(MAX(a, b) + 1, NUMBER_MAX));
}

static bool is_gift(const Routes *routes, uint32_t item) {
    return routes->is_gift && bit_test(routes->is_gift, item);
}

// Whether the recipe's worktop can be given that one of its inputs.
static bool fits(const Routes *routes, const Image *image, const Recipe *recipe, uint32_t item) {
    if (!keeps_things(&image->worktops[recipe->worktop])) {
        return false;
    }
    uint32_t by_hand = recipe->inputs.count;
    for (uint32_t i = 0; routes->is_gift && i < recipe->inputs.count; i++) {
        by_hand -= is_gift(routes, craft_list(image, recipe->inputs)[i]);
    }
    return is_gift(routes, item) || (by_hand <= image->worktops[recipe->worktop].spots &&
                                     qs_accepts(image, recipe->worktop, item));
}

// Of bringing the inputs, where `lying` are there already.
static Number loading_cost(const Routes *routes, const Image *image, const Recipe *recipe,
                           Range lying) {
    const uint32_t *inputs = craft_list(image, recipe->inputs);
    Number cost = 0;
    uint32_t brought = 0;
    for (uint32_t i = 0, repeats = 0; i < recipe->inputs.count; i++) {
        repeats = i > 0 && inputs[i] == inputs[i - 1] ? repeats + 1 : 0;
        if (repeats >= qs_count_in(image, lying, inputs[i])) {
            cost = fits(routes, image, recipe, inputs[i])
                       ? add_costs(cost, add_costs(routes->item_costs[inputs[i]], CARRYING))
                       : UNOBTAINABLE;
            brought++;
        }
    }
    return brought + lying.count == recipe->inputs.count ? cost : UNOBTAINABLE;
}

static bool can_be_loaded(const Routes *routes, const Image *image, const Recipe *recipe) {
    for (uint32_t i = 0; i < recipe->inputs.count; i++) {
        if (!fits(routes, image, recipe, craft_list(image, recipe->inputs)[i])) {
            return false;
        }
    }
    return true;
}

// Items are taken last first, so what can be left lying is the start of a recipe's outputs.
static Number cost_with_lead(Routes *routes, const Image *image, uint32_t index) {
    const Recipe *recipe = &image->recipes[index];
    Number least = UNOBTAINABLE;
    for (uint32_t lead = 0; lead < image->count.recipes; lead++) {
        Range lying = image->recipes[lead].outputs;
        for (; lying.count > 0 && image->recipes[lead].worktop == recipe->worktop &&
               routes->recipe_costs[lead] < routes->recipe_costs[index];
             lying.count--) {
            Number cost =
                add_costs(routes->recipe_costs[lead], loading_cost(routes, image, recipe, lying));
            if (cost < least) {
                least = cost;
                routes->leads[index] = lead;
            }
        }
    }
    return least;
}

static bool improve(Routes *routes, const Image *image, uint32_t index) {
    const Recipe *recipe = &image->recipes[index];
    Number loading = can_be_loaded(routes, image, recipe)
                         ? loading_cost(routes, image, recipe, (Range){0})
                         : cost_with_lead(routes, image, index);
    Number cost = add_costs(loading, recipe->seconds + 1);
    if (cost >= routes->recipe_costs[index]) {
        return false;
    }
    routes->recipe_costs[index] = cost;
    for (uint32_t i = 0; i < recipe->outputs.count; i++) {
        uint32_t item = craft_list(image, recipe->outputs)[i];
        if (cost < routes->item_costs[item]) {
            routes->item_costs[item] = cost;
            routes->recipes[item] = index;
        }
    }
    return true;
}

void qs_find_routes(Routes *routes, const Image *image) {
    uint32_t count = image->count.recipes;
    for (uint32_t item = 0; item < image->count.craft_items; item++) {
        routes->item_costs[item] = bit_test(routes->is_raw, item) ? 0 : UNOBTAINABLE;
        routes->recipes[item] = NONE;
    }
    for (uint32_t i = 0; i < count; i++) {
        routes->recipe_costs[i] = UNOBTAINABLE;
        routes->leads[i] = NONE;
    }
    // Sweeping both ways is quick whether a file lists its recipes first to last or last to first.
    for (bool improved = true, forward = true; improved; forward = !forward) {
        improved = false;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t index = forward ? i : count - 1 - i;
            improved |= bit_test(routes->is_usable, index) && improve(routes, image, index);
        }
    }
}

uint32_t qs_route_with_parts(const Routes *routes, const Image *image, uint32_t item, Range parts) {
    uint32_t best = parts.count == 0 ? routes->recipes[item] : NONE;
    for (uint32_t i = 0; i < image->count.recipes && parts.count > 0; i++) {
        const Recipe *recipe = &image->recipes[i];
        if (routes->recipe_costs[i] < (best == NONE ? UNOBTAINABLE : routes->recipe_costs[best]) &&
            qs_count_in(image, recipe->outputs, item) > 0 &&
            qs_includes(image, recipe->inputs, parts)) {
            best = i;
        }
    }
    return best;
}
