// Twins are crates of one kind that play can't tell apart: swap two, and every move does the same
// but for the swap. Which is which then needn't be state, and n of them cost n! times less.
//
// Objects of a kind differ only in their order and their starting places. Order is noticed by
// whatever takes a first match, goes through matches in turn, or hears of several at once; a
// starting place, by a reset of only some; and either, by whatever remembers an object.
#include "check/slice/slice.h"

static void tell_apart(GameSlice *slice, const IndexList *kinds) {
    for (uint32_t i = 0; i < kinds->count; i++) {
        slice->parts[kinds->items[i]].has_twins = false;
    }
}

// It matches all of a kind, or none.
static bool goes_by_kind(const Image *image, uint32_t index) {
    const Filter *filter = &image->filters[index];
    bool is_so = first_term(filter) != NONE || is_fixed_filter(image, index) ||
                 (filter->kind == FILTER_SET && filter->index == SET_PLAYER);
    for (uint32_t term = first_term(filter); term != NONE; term = image->filters[term].next) {
        is_so &= goes_by_kind(image, term);
    }
    return is_so;
}

static bool names_one(const Image *image, uint32_t index) {
    const Filter *filter = &image->filters[index];
    filter = filter->kind == FILTER_NARROW ? &image->filters[filter->index] : filter;
    return is_pronoun((FilterKind)filter->kind);
}

static bool is_blind_to_order(const GameSlice *slice, const Instruction *at, uint32_t filter,
                              uint32_t kind, const uint64_t *is_heard) {
    uint32_t deeds = deeds_at(at);
    if (names_one(slice->image, filter)) {
        return !(deeds & DOES_ORDER);
    }
    if (deeds & DOES_RESET) {
        return goes_by_kind(slice->image, filter) && !bit_test(is_heard, kind) &&
               !(slice->parts[kind].written.flags & ASPECT_EXISTENCE);
    }
    return deeds & DOES_COUNT || (deeds & DOES_REMOVE && !bit_test(is_heard, kind));
}

static bool may_remember(const GameSlice *slice, uint32_t trigger) {
    Range code = slice->image->triggers[trigger].code;
    bool may_wait = false;
    for (uint32_t address = code.first; address < code.first + code.count; address++) {
        may_wait |= deeds_at(&slice->image->instructions[address]) & (DOES_WAIT | DOES_CALL);
    }
    return may_wait && bit_test(slice->uses_cast, trigger);
}

// Gives the kinds that some trigger hears of.
static uint64_t *follow_conditions(GameSlice *slice) {
    const Image *image = slice->image;
    uint64_t *is_heard = new_bits(slice->arena, slice->kinds.all.count);
    for (const Condition *condition = image->conditions;
         condition < image->conditions + image->count.conditions; condition++) {
        const uint32_t filters[] = {condition->self, condition->other};
        for (size_t i = 0; i < COUNT_OF(filters) && is_watched(slice, condition->trigger); i++) {
            const IndexList *kinds =
                filters[i] == NONE ? &(IndexList){0}
                                   : qs_candidates(&slice->kinds, filters[i], condition->trigger);
            for (uint32_t k = 0; k < kinds->count; k++) {
                bit_set(is_heard, kinds->items[k]);
            }
            if (may_remember(slice, condition->trigger)) {
                tell_apart(slice, kinds);
            }
        }
    }
    return is_heard;
}

static void follow_picks(GameSlice *slice) {
    const Image *image = slice->image;
    for (uint32_t i = 0; i < image->count.filters; i++) {
        const Filter *filter = &image->filters[i];
        if (filter->picks || filter->kind == FILTER_NEAREST) {
            tell_apart(slice,
                       qs_candidates(&slice->kinds, filter->index, slice->kinds.uses[i].trigger));
        }
    }
}

void qs_find_twins(GameSlice *slice) {
    const Image *image = slice->image;
    bool has_any = false;
    for (uint32_t kind = KIND_PLAYER + 1; kind < slice->kinds.all.count; kind++) {
        const Kind *own = &slice->kinds.all.items[kind];
        Part *part = &slice->parts[kind];
        // A move that is aimed at an object names it.
        bool is_aimed_at = part->is_usable || part->is_mortal || part->is_met ||
                           image->prototypes[own->prototype].worktop != NONE;
        part->has_twins = own->placements.count > 1 && own->level != NONE && part->is_mobile &&
                          part->may_block && !is_aimed_at;
        has_any |= part->has_twins;
    }
    if (!has_any) {
        return;
    }
    const uint64_t *is_heard = follow_conditions(slice);
    follow_picks(slice);
    for (uint32_t address = 0; address < image->count.instructions; address++) {
        const Instruction *at = &image->instructions[address];
        for (int which = 0; which < MOST_OPERANDS && bit_test(slice->is_live, address); which++) {
            uint32_t filter = operand_filter(image, at, which);
            const IndexList *kinds =
                filter == NONE ? &(IndexList){0} : candidates_at(slice, filter, address);
            for (uint32_t i = 0; i < kinds->count; i++) {
                slice->parts[kinds->items[i]].has_twins &=
                    is_blind_to_order(slice, at, filter, kinds->items[i], is_heard);
            }
        }
    }
}
