#include "play/workshop/stock.h"

#include "base/bits.h"
#include "runtime/evaluate.h"
#include "runtime/intervene.h"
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

static uint32_t type_placed(const Image *image, uint32_t level, uint32_t i) {
    return image->prototypes[image->placements[image->levels[level].placements.first + i].prototype]
        .worktop;
}

static void find_off_site(const Image *image, Stock *stock) {
    uint32_t site = NONE;
    bool has_one_site = true;
    for (uint32_t level = 0; level < image->count.levels; level++) {
        for (uint32_t i = 0; i < image->levels[level].placements.count; i++) {
            uint32_t type = type_placed(image, level, i);
            if (type != NONE && image->worktops[type].role == ROLE_SELL) {
                has_one_site &= site == NONE || site == level;
                site = level;
            }
        }
    }
    for (uint32_t level = 0; level < image->count.levels; level++) {
        for (uint32_t i = 0; i < image->levels[level].placements.count; i++) {
            if (type_placed(image, level, i) != NONE && (level != site || !has_one_site)) {
                bit_set(stock->is_off_site, type_placed(image, level, i));
            }
        }
    }
    for (uint32_t type = 0; type < image->count.worktops && image->count.levels > 1; type++) {
        if (stock->worktop_counts[type] == NONE) {
            bit_set(stock->is_off_site, type);
        }
    }
}

Stock qs_take_stock(Arena *arena, const Image *image) {
    Stock stock = {ARENA_ARRAY(arena, uint32_t, image->count.worktops),
                   ARENA_ARRAY(arena, uint64_t, words_for(image->count.craft_items)),
                   ARENA_ARRAY(arena, uint64_t, words_for(image->count.worktops)), false};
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
    find_off_site(image, &stock);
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

static bool reads_only_day(const Image *image, const Guard *guard) {
    if (!image->info.workshop.has_days) {
        return false;
    }
    for (uint32_t at = guard->expression;
         at < qs_expression_end(image->instructions, guard->expression); at++) {
        const Instruction *reading = &image->instructions[at];
        const uint32_t operands[] = {reading->a, reading->b};
        const Operand kinds[] = {qs_first_operand((Operation)reading->operation),
                                 qs_second_operand((Operation)reading->operation)};
        for (int i = 0; i < 2; i++) {
            bool is_other_variable =
                operands[i] < image->count.variables && operands[i] != image->info.workshop.day;
            if (kinds[i] == OPERAND_SLOT ? is_other_variable
                                         : i == 0 || kinds[i] != OPERAND_NOTHING) {
                return false;
            }
        }
    }
    return true;
}

Truth qs_truth_on_day(qs_Play *scratch, const Guard *guard, uint32_t day) {
    if (guard->expression != NONE) {
        if (!reads_only_day(scratch->image, guard)) {
            return TRUTH_UNKNOWN;
        }
        qs_suppose_variable(scratch, scratch->image->info.workshop.day, day * QS_ONE);
        if (qs_evaluate(scratch, guard->expression, NULL) == 0) {
            return TRUTH_FALSE;
        }
    }
    return guard->terms.count > 0 ? TRUTH_UNKNOWN : TRUTH_TRUE;
}
