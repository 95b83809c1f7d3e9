// Searching with every recipe is exact, but slow. So two smaller searches come first, with only the
// recipes that lead to the item. A way that the first finds is a way. The second also lets whatever
// the other recipes use up simply vanish; since those make nothing that is needed and their outputs
// only take up room, it finds a way if there is any.
#include "play/workshop/room.h"

// Beyond this much room, worktops that only add more are left out. Finding nothing then proves
// nothing, but is unlikely.
enum { AMPLE_ROOM = 200, MOST_AT_ONCE = 8000000 };

typedef struct Floor {
    Arena *arena;
    const Image *image;
    const Stock *stock;
    Routes routes;
    uint64_t *is_needed; // by item
    uint64_t *is_sellable;
    uint64_t *may_vanish;
    Stopper stopper;
} Floor;

static bool mark_all(const Image *image, uint64_t *marks, Range items) {
    bool has_news = false;
    for (uint32_t i = 0; i < items.count; i++) {
        has_news |= !bit_test(marks, craft_list(image, items)[i]);
        bit_set(marks, craft_list(image, items)[i]);
    }
    return has_news;
}

static bool has_any(const Image *image, const uint64_t *marks, Range items) {
    for (uint32_t i = 0; i < items.count; i++) {
        if (bit_test(marks, craft_list(image, items)[i])) {
            return true;
        }
    }
    return false;
}

static void keep_needed_recipes(Floor *floor, uint32_t item) {
    const Image *image = floor->image;
    uint32_t count = image->count.recipes;
    bit_set(floor->is_needed, item);
    for (bool has_news = true, forward = false; has_news; forward = !forward) {
        has_news = false;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t index = forward ? i : count - 1 - i;
            if (floor->routes.recipe_costs[index] != UNOBTAINABLE &&
                has_any(image, floor->is_needed, image->recipes[index].outputs)) {
                bit_set(floor->routes.is_usable, index);
                has_news |= mark_all(image, floor->is_needed, image->recipes[index].inputs);
            }
        }
    }
}

static void find_ways_to_be_rid(Floor *floor) {
    const Image *image = floor->image;
    for (uint32_t i = 0; i < image->count.offers; i++) {
        bit_set(floor->is_sellable, image->offers[i].item);
    }
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        const Instruction *block = &image->instructions[i];
        if (block->operation == OP_CUSTOMER || block->operation == OP_TAKE) {
            bit_set(block->operation == OP_TAKE ? floor->may_vanish : floor->is_sellable, block->b);
        }
    }
}

static bool blocks_may_help(const Floor *floor) {
    bool may_help = false;
    for (uint32_t item = 0; item < floor->image->count.craft_items; item++) {
        may_help |= bit_test(floor->routes.is_gift, item) && bit_test(floor->is_needed, item);
    }
    for (uint32_t type = 0; type < floor->image->count.worktops; type++) {
        may_help |= floor->stock->worktop_counts[type] == NONE &&
                    keeps_things(&floor->image->worktops[type]);
    }
    return may_help;
}

static SearchResult search(Floor *floor, uint32_t item, Range parts, int *allowance) {
    const Image *image = floor->image;
    LIST(Station) stations = {0};
    uint64_t *is_used = ARENA_ARRAY(floor->arena, uint64_t, words_for(image->count.worktops));
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        if (bit_test(floor->routes.is_usable, i)) {
            bit_set(is_used, image->recipes[i].worktop);
        }
    }
    bool has_all = true;
    for (uint32_t type = 0, room = 0; type < image->count.worktops; type++) {
        const Worktop *worktop = &image->worktops[type];
        uint32_t count = floor->stock->worktop_counts[type];
        count = keeps_things(worktop) ? count : MIN(count, 1);
        uint32_t needed = MIN(count, !keeps_things(worktop) || bit_test(is_used, type));
        uint32_t taken = 0;
        for (; taken < count && (taken < needed || room < AMPLE_ROOM); taken++) {
            room += taken < needed ? 0 : worktop->spots + 1;
            ARENA_PUSH(floor->arena, stations, (Station){.type = type});
        }
        has_all &= taken == count;
    }
    Riddle riddle = {image,
                     &floor->routes,
                     stations.items,
                     stations.count,
                     item,
                     parts,
                     .is_sellable = floor->is_sellable,
                     .may_vanish = floor->may_vanish,
                     .stopper = floor->stopper};
    int granted = MIN(*allowance, MOST_AT_ONCE);
    *allowance -= granted;
    SearchResult result = qs_search_deeds(floor->arena, &riddle, &granted, NULL);
    *allowance += granted;
    return result == SEARCH_EXHAUSTED && !has_all ? SEARCH_GAVE_UP : result;
}

static uint64_t *new_marks(Arena *arena, uint32_t count) {
    return ARENA_ARRAY(arena, uint64_t, words_for(count));
}

SearchResult qs_search_for_room(Arena *arena, const Image *image, const Stock *stock,
                                const Routes *routes, uint32_t item, Range parts, int *allowance,
                                Stopper stopper) {
    uint32_t items = image->count.craft_items;
    Floor floor = {arena,
                   image,
                   stock,
                   *routes,
                   new_marks(arena, items),
                   new_marks(arena, items),
                   new_marks(arena, items),
                   .stopper = stopper};
    floor.routes.is_usable = new_marks(arena, image->count.recipes);
    keep_needed_recipes(&floor, item);
    find_ways_to_be_rid(&floor);
    SearchResult result =
        blocks_may_help(&floor) ? SEARCH_FOUND : search(&floor, item, parts, allowance);
    if (result != SEARCH_EXHAUSTED) {
        return result;
    }

    uint64_t *is_taken_by_blocks = floor.may_vanish;
    floor.may_vanish = new_marks(arena, items);
    qs_copy_bytes(floor.may_vanish, is_taken_by_blocks, words_for(items) * sizeof(uint64_t));
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        if (routes->recipe_costs[i] != UNOBTAINABLE && !bit_test(floor.routes.is_usable, i)) {
            mark_all(image, floor.may_vanish, image->recipes[i].inputs);
            mark_all(image, floor.is_needed, image->recipes[i].inputs);
        }
    }
    if (search(&floor, item, parts, allowance) == SEARCH_EXHAUSTED) {
        return SEARCH_EXHAUSTED;
    }

    floor.may_vanish = is_taken_by_blocks;
    floor.routes.is_usable = routes->is_usable;
    return blocks_may_help(&floor) ? SEARCH_FOUND : search(&floor, item, parts, allowance);
}
