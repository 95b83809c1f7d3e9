// Finds orders that can't be filled, and recipes that get in each other's way.
#include "play/workshop/bot.h"

#include "play/workshop/room.h"
#include "runtime/workshop/book.h"
#include "runtime/workshop/routes.h"
#include "runtime/workshop/workshop.h"

enum { LAST_DAY_TRIED = 1000, LONGEST_CHAIN = 12, SEARCH_ALLOWANCE = 40000000 };

typedef struct Inquiry {
    Arena *arena;
    const Image *image;
    qs_Play *play; // only for trying requirements on `day`
    Stock stock;
    Routes routes;
    uint32_t day; // of the routes; 0 if it isn't known
    int allowance;
    Stopper stopper;
    CraftFaults faults;
} Inquiry;

static bool is_false_on(Inquiry *inquiry, const Guard *guard, uint32_t day) {
    return day != 0 && qs_truth_on_day(inquiry->play, guard, day) == TRUTH_FALSE;
}

// 0 if that depends on more than the day.
static uint32_t first_day_of(Inquiry *inquiry, const Offer *offer) {
    const Guard *guard = &offer->hook.guard;
    uint32_t day = offer->from_day;
    while (day < offer->from_day + LAST_DAY_TRIED && is_false_on(inquiry, guard, day)) {
        day++;
    }
    return qs_truth_on_day(inquiry->play, guard, day) == TRUTH_UNKNOWN ? 0 : day;
}

static void find_routes_on(Inquiry *inquiry, uint32_t day) {
    const Image *image = inquiry->image;
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        bit_put(inquiry->routes.is_usable, i,
                inquiry->stock.worktop_counts[image->recipes[i].worktop] > 0 &&
                    !is_false_on(inquiry, &image->recipes[i].hook.guard, day));
    }
    inquiry->day = day;
    qs_find_routes(&inquiry->routes, image);
}

// Why the recipe can't be made, apart from its inputs. Or NULL.
static const char *own_fault(Inquiry *inquiry, uint32_t index) {
    const Image *image = inquiry->image;
    const Recipe *recipe = &image->recipes[index];
    const char *worktop = worktop_name(image, recipe->worktop);
    if (inquiry->stock.worktop_counts[recipe->worktop] == 0) {
        return qs_format(inquiry->arena, "it is made at the %s, which no level has", worktop);
    }
    if (!bit_test(inquiry->routes.is_usable, index)) {
        return qs_format(inquiry->arena, "its recipe requires %s, and this is day %u",
                         image_string(image, recipe->hook.written), inquiry->day);
    }
    if (recipe->inputs.count > 0 && !keeps_things(&image->worktops[recipe->worktop])) {
        return qs_format(inquiry->arena, "it is made at the %s, where nothing that is put stays",
                         worktop);
    }
    if (recipe->inputs.count > image->worktops[recipe->worktop].spots) {
        return qs_format(inquiry->arena, "its recipe has %u inputs, but the %s has only %u spot%s",
                         recipe->inputs.count, worktop, image->worktops[recipe->worktop].spots,
                         image->worktops[recipe->worktop].spots == 1 ? "" : "s");
    }
    for (uint32_t i = 0; i < recipe->inputs.count; i++) {
        uint32_t item = craft_list(image, recipe->inputs)[i];
        if (!qs_accepts(image, recipe->worktop, item)) {
            return qs_format(inquiry->arena, "its recipe needs %s, which the %s doesn't accept",
                             craft_name(image, item), worktop);
        }
    }
    return NULL;
}

// Of the recipes for the item, the first that lacks only inputs; or else any; or NONE.
static uint32_t likeliest_recipe(Inquiry *inquiry, uint32_t item, Range parts) {
    const Image *image = inquiry->image;
    uint32_t found = NONE;
    for (uint32_t i = image->count.recipes; i-- > 0;) {
        bool makes_it = qs_count_in(image, image->recipes[i].outputs, item) > 0 &&
                        qs_includes(image, image->recipes[i].inputs, parts);
        found = makes_it && (found == NONE || !own_fault(inquiry, i)) ? i : found;
    }
    return found;
}

// Follows missing inputs down to the missing link, or round to where it has been.
static const char *explain(Inquiry *inquiry, uint32_t item, Range parts) {
    const Image *image = inquiry->image;
    uint64_t *is_seen = ARENA_ARRAY(inquiry->arena, uint64_t, words_for(image->count.craft_items));
    Buffer text = {.allocator = &inquiry->arena->allocator};
    for (int depth = 0;; depth++, parts = (Range){0}) {
        const char *name = craft_name(image, item);
        uint32_t recipe = likeliest_recipe(inquiry, item, parts);
        const char *fault = recipe == NONE ? NULL : own_fault(inquiry, recipe);
        bool is_last = recipe == NONE || fault || bit_test(is_seen, item);
        if (depth > 0 && (depth < LONGEST_CHAIN || is_last)) {
            qs_append_format(&text, depth == 1 ? "it needs %s" : ", which needs %s", name);
        }
        if (is_last) {
            uint32_t pile = qs_pile_of(image, item);
            qs_append_text(&text, depth > 0 ? "; but " : "");
            if (bit_test(is_seen, item)) {
                qs_append_text(&text, "that is a cycle, and nothing starts it");
            } else if (pile != NONE && parts.count == 0) {
                qs_append_format(&text, "%s comes from the %s, which no level has", name,
                                 worktop_name(image, pile));
            } else if (fault) {
                qs_append_text(&text, fault);
            } else {
                qs_append_format(&text,
                                 parts.count > 0 ? "no recipe makes %s from those parts"
                                                 : "no pile gives %s, and no recipe makes it",
                                 name);
            }
            return qs_buffer_text(&text);
        }
        bit_put(is_seen, item, parts.count == 0);
        Range inputs = image->recipes[recipe].inputs;
        for (uint32_t i = inputs.count; i-- > 0;) {
            item = inquiry->routes.item_costs[craft_list(image, inputs)[i]] == UNOBTAINABLE
                       ? craft_list(image, inputs)[i]
                       : item;
        }
    }
}

static SearchResult search_for_room(Inquiry *inquiry, uint32_t item, Range parts) {
    Arena scratch;
    qs_arena_init(&scratch, inquiry->arena->allocator);
    SearchResult result =
        qs_search_for_room(&scratch, inquiry->image, &inquiry->stock, &inquiry->routes, item, parts,
                           &inquiry->allowance, inquiry->stopper);
    qs_arena_release(&scratch);
    return result;
}

// Names the earliest step that there is no room for. NULL if there may be room.
static const char *why_no_room(Inquiry *inquiry, const Offer *offer) {
    const Image *image = inquiry->image;
    SearchResult result = image->count.levels == 0
                              ? SEARCH_FOUND
                              : search_for_room(inquiry, offer->item, offer->parts);
    if (result == SEARCH_GAVE_UP && !inquiry->faults.doubt) {
        inquiry->faults.doubt = qs_format(
            inquiry->arena,
            "there were too many ways to lay things out to tell whether there is room to make %s",
            qs_offer_text(inquiry->arena, image, offer->item, offer->parts));
    }
    if (result != SEARCH_EXHAUSTED) {
        return NULL;
    }
    uint32_t item = offer->item;
    const Recipe *recipe =
        &image->recipes[qs_route_with_parts(&inquiry->routes, image, item, offer->parts)];
    for (uint32_t i = 0; i < recipe->inputs.count; i++) {
        uint32_t input = craft_list(image, recipe->inputs)[i];
        if (inquiry->routes.recipes[input] != NONE &&
            search_for_room(inquiry, input, (Range){0}) == SEARCH_EXHAUSTED) {
            item = input;
            recipe = &image->recipes[inquiry->routes.recipes[input]];
            i = NONE;
        }
    }
    return qs_format(
        inquiry->arena,
        "one player has no room to make %s from %s at the %s, whatever the order of the steps; "
        "add more spots, a table or a bin",
        craft_name(image, item), qs_list_text(inquiry->arena, image, recipe->inputs),
        worktop_name(image, recipe->worktop));
}

static bool has_counter(const Inquiry *inquiry, Role role, uint32_t item) {
    for (uint32_t type = 0; type < inquiry->image->count.worktops; type++) {
        if (inquiry->image->worktops[type].role == role &&
            inquiry->stock.worktop_counts[type] > 0 &&
            (role == ROLE_ORDER || qs_accepts(inquiry->image, type, item))) {
            return true;
        }
    }
    return inquiry->image->count.levels == 0;
}

static void check_offer(Inquiry *inquiry, const Offer *offer) {
    const Image *image = inquiry->image;
    uint32_t day = first_day_of(inquiry, offer);
    uint32_t last_day = image->info.workshop.last_day;
    if (day >= offer->from_day + LAST_DAY_TRIED || (last_day != 0 && day > last_day)) {
        return; // nobody ever orders it
    }
    if (day != inquiry->day) {
        find_routes_on(inquiry, day);
    }
    bool is_craftable =
        (offer->parts.count == 0 && inquiry->routes.item_costs[offer->item] != UNOBTAINABLE) ||
        qs_route_with_parts(&inquiry->routes, image, offer->item, offer->parts) != NONE;
    const char *why =
        is_craftable ? why_no_room(inquiry, offer) : explain(inquiry, offer->item, offer->parts);
    why = why || has_counter(inquiry, ROLE_ORDER, offer->item)
              ? why
              : "no level has a worktop with the role 'order'";
    why = why || has_counter(inquiry, ROLE_SELL, offer->item)
              ? why
              : "no level has a worktop with the role 'sell' that accepts it";
    if (why) {
        const char *text =
            qs_format(inquiry->arena, "an order for %s can't be filled: %s",
                      qs_offer_text(inquiry->arena, image, offer->item, offer->parts), why);
        ARENA_PUSH(inquiry->arena, inquiry->faults,
                   (CraftFault){CODE_UNCRAFTABLE, offer->site, text,
                                (uint32_t)(offer - image->offers), .is_conditional = day == 0});
    }
}

static void check_shadows(Inquiry *inquiry, const Recipe *small) {
    const Image *image = inquiry->image;
    for (const Recipe *large = image->recipes; large < image->recipes + image->count.recipes;
         large++) {
        if (large->worktop == small->worktop && large->inputs.count > small->inputs.count &&
            qs_includes(image, large->inputs, small->inputs)) {
            const char *text = qs_format(inquiry->arena,
                                         "this recipe starts by itself on %s, which is only part "
                                         "of the %s that the %s needs to make %s",
                                         qs_list_text(inquiry->arena, image, small->inputs),
                                         qs_list_text(inquiry->arena, image, large->inputs),
                                         worktop_name(image, large->worktop),
                                         qs_list_text(inquiry->arena, image, large->outputs));
            ARENA_PUSH(inquiry->arena, inquiry->faults,
                       (CraftFault){CODE_SHADOWED_RECIPE, small->site, text, .offer = NONE});
            return;
        }
    }
}

CraftFaults qs_find_craft_faults_until(Arena *arena, const qs_Game *game, Stopper stopper) {
    const Image *image = &game->image;
    if (!image->info.workshop.exists) {
        return (CraftFaults){0};
    }
    Inquiry inquiry = {arena,
                       image,
                       qs_play_create(game, arena->allocator),
                       qs_take_stock(arena, image),
                       .day = NONE,
                       .allowance = SEARCH_ALLOWANCE,
                       .stopper = stopper};
    qs_routes_init(&inquiry.routes, arena, image);
    inquiry.routes.is_raw = inquiry.stock.is_given;
    inquiry.routes.is_gift = ARENA_ARRAY(arena, uint64_t, words_for(image->count.craft_items));
    qs_routes_assume_gifts(&(Routes){.is_raw = inquiry.routes.is_gift}, image);
    for (uint32_t i = 0; i < image->count.offers && !is_told_to_stop(stopper); i++) {
        check_offer(&inquiry, &image->offers[i]);
    }
    for (uint32_t i = 0; i < image->count.recipes && !is_told_to_stop(stopper); i++) {
        if (!image->recipes[i].needs_work) {
            check_shadows(&inquiry, &image->recipes[i]);
        }
    }
    if (is_told_to_stop(stopper)) {
        inquiry.faults.doubt = "the check stopped before it had looked at every order and recipe";
    }
    return inquiry.faults;
}

CraftFaults qs_find_craft_faults(Arena *arena, const qs_Game *game) {
    return qs_find_craft_faults_until(arena, game, (Stopper){0});
}
