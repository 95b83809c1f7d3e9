#include "play/workshop/stock.h"

#include "base/bits.h"
#include "runtime/workshop/routes.h"

static bool may_pick_customers(const Image *image, const Filter *filter) {
    if (filter->kind == FILTER_NARROW) {
        return may_pick_customers(image, &image->filters[filter->index]);
    }
    Range sets =
        image->prototypes[image->classes[image->info.workshop.customer_class].prototype].sets;
    bool is_other_class =
        filter->kind == FILTER_SET && image->sets[filter->index].kind == NAME_CLASS;
    for (uint32_t i = 0; i < sets.count; i++) {
        is_other_class &= image->set_lists[sets.first + i] != filter->index;
    }
    return !is_other_class && filter->kind != FILTER_NAME;
}

Stock qs_take_stock(Arena *arena, const Image *image) {
    Stock stock = {ARENA_ARRAY(arena, uint32_t, image->count.worktops),
                   ARENA_ARRAY(arena, uint64_t, words_for(image->count.craft_items)), false};
    for (uint32_t i = 0; i < image->count.placements; i++) {
        uint32_t type = image->prototypes[image->placements[i].prototype].worktop;
        if (type != NONE) {
            stock.worktop_counts[type]++;
        }
    }
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        const Instruction *block = &image->instructions[i];
        uint32_t type = block->operation == OP_SPAWN
                            ? image->prototypes[image->classes[block->a].prototype].worktop
                            : NONE;
        if (type != NONE) {
            stock.worktop_counts[type] = NONE;
        }
        stock.may_remove_customers |=
            block->operation == OP_REMOVE && may_pick_customers(image, &image->filters[block->a]);
    }
    bool has_piles = false;
    for (uint32_t type = 0; type < image->count.worktops; type++) {
        stock.worktop_counts[type] += image->count.levels == 0 && stock.worktop_counts[type] == 0;
        has_piles |= image->worktops[type].role == ROLE_PILE;
        if (image->worktops[type].role == ROLE_PILE && stock.worktop_counts[type] > 0) {
            bit_set(stock.is_given, image->worktops[type].gives);
        }
    }
    if (!has_piles && image->count.levels == 0) {
        qs_routes_assume_all_piles(&(Routes){.is_raw = stock.is_given}, image);
    }
    qs_routes_assume_gifts(&(Routes){.is_raw = stock.is_given}, image);
    return stock;
}
