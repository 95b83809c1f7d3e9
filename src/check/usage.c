#include "check/usage.h"

// What is done with one variable. A counter that only rises, and is only compared with constants,
// stays above the greatest of them once it is there, until it is set. Likewise one that falls.
typedef struct Uses {
    bool is_compared, is_read_exactly;
    bool rises, falls;
    Number least, greatest; // of the constants
} Uses;

bool qs_is_constant(const Image *image, uint32_t slot, Number *value) {
    uint32_t first = image->count.variables + TEMP_SLOTS;
    *value = slot >= first ? image->constants[slot - first] : 0;
    return slot >= first;
}

bool qs_is_risky(const Image *image, const Instruction *instruction) {
    Number divisor;
    return instruction->operation == OP_RANDOM ||
           ((instruction->operation == OP_DIVIDE || instruction->operation == OP_MODULO) &&
            (!qs_is_constant(image, instruction->b, &divisor) || divisor == 0));
}

static void mark_pieces(const Image *image, const TextPiece *piece, uint64_t *bits, bool is_shown) {
    if (piece->expression == NONE) {
        return;
    }
    uint32_t end = qs_expression_end(image->instructions, piece->expression);
    for (uint32_t at = piece->expression; at < end; at++) {
        is_shown &= !qs_is_risky(image, &image->instructions[at]);
    }
    for (uint32_t at = piece->expression; at < end; at++) {
        bit_put(bits, at, is_shown);
    }
}

static uint64_t *find_only_shown(Checker *checker) {
    const Image *image = checker->image;
    uint64_t *bits = new_bits(&checker->arena, image->count.instructions);
    for (uint32_t i = 0; i < image->count.pieces; i++) {
        mark_pieces(image, &image->pieces[i], bits, true);
    }
    for (uint32_t at = 0; at < image->count.instructions; at++) {
        const Instruction *instruction = &image->instructions[at];
        if (instruction->operation == OP_TEXT && instruction->a & TEXT_TEMPLATE) {
            for (const TextPiece *piece = &image->pieces[instruction->a & ~TEXT_TEMPLATE];
                 piece->expression != NONE || piece->button != NONE; piece++) {
                mark_pieces(image, piece, bits, false);
            }
        }
    }
    return bits;
}

static void note_comparison(Uses *uses, Number constant) {
    uses->least = uses->is_compared ? MIN(uses->least, constant) : constant;
    uses->greatest = uses->is_compared ? MAX(uses->greatest, constant) : constant;
    uses->is_compared = true;
}

static void note_addition(Uses *uses, Number amount) {
    uses->rises |= amount > 0;
    uses->falls |= amount < 0;
}

static void note_read(const Image *image, const Instruction *at, uint32_t slot, uint32_t other,
                      Uses *all) {
    if (slot >= image->count.variables) {
        return;
    }
    Uses *uses = &all[slot];
    Operation operation = (Operation)at->operation;
    Number constant = 0;
    bool is_alone = qs_second_operand(operation) != SLOT;
    bool has_constant = !is_alone && qs_is_constant(image, other, &constant);
    if (operation == OP_ADD && at->to == slot) {
        note_addition(uses, has_constant ? constant : QS_ONE);
        note_addition(uses, has_constant ? constant : -QS_ONE);
    } else if ((operation >= OP_NOT && operation <= OP_AT_MOST && (is_alone || has_constant)) ||
               operation == OP_JUMP_IF || operation == OP_JUMP_UNLESS) {
        note_comparison(uses, constant);
    } else {
        uses->is_read_exactly = true;
    }
}

static void read_code(const Image *image, Usage *usage, Uses *uses) {
    for (uint32_t address = 0; address < image->count.instructions; address++) {
        const Instruction *at = &image->instructions[address];
        if (bit_test(usage->is_only_shown, address)) {
            continue;
        }
        if (qs_first_operand((Operation)at->operation) == FACT) {
            bit_set(usage->facts, at->a);
        }
        if (qs_first_operand((Operation)at->operation) == SLOT) {
            note_read(image, at, at->a, at->b, uses);
        }
        if (qs_second_operand((Operation)at->operation) == SLOT) {
            note_read(image, at, at->b, at->a, uses);
        }
    }
    for (uint32_t i = 0; i < image->count.filters; i++) {
        if (image->filters[i].variable < image->count.variables) {
            uses[image->filters[i].variable].is_read_exactly = true;
        }
    }
    for (uint32_t i = 0; i < image->count.effects; i++) {
        if (image->effects[i].kind == EFFECT_ADD) {
            note_addition(&uses[image->effects[i].target], image->effects[i].amount);
        }
    }
}

// What upgrades take from `coins` is left to whoever compares states.
static void read_workshop(const Image *image, Usage *usage, Uses *uses) {
    const WorkshopInfo *info = &image->info.workshop;
    for (uint32_t i = 0; i < image->count.upgrades; i++) {
        bit_set(usage->facts, image->upgrades[i].fact);
    }
    if (info->coins != NONE) {
        note_addition(&uses[info->coins], QS_ONE);
        note_comparison(&uses[info->coins], 0);
    }
    if (info->has_days) {
        Uses *day = &uses[info->day];
        note_addition(day, QS_ONE);
        note_comparison(day, MAX(info->last_day, 1) * QS_ONE);
        for (uint32_t i = 0; i < image->count.offers; i++) {
            note_comparison(day, image->offers[i].from_day * QS_ONE);
        }
        usage->needed_day = info->last_day ? 0 : (int)(day->greatest / QS_ONE) + 1;
    }
}

static Distinctions distinctions_of(const Variable *variable, const Uses *uses) {
    bool is_exact = uses->is_read_exactly || variable->heard || variable->type == TYPE_TEXT;
    Distinctions distinctions = {is_exact || uses->is_compared, variable->min, variable->max};
    if (!is_exact && !uses->falls) {
        distinctions.high = number_clamp(uses->greatest + QS_ONE, variable->min, variable->max);
    }
    if (!is_exact && !uses->rises) {
        distinctions.low = number_clamp(uses->least - QS_ONE, variable->min, variable->max);
    }
    return distinctions;
}

// The location whose menus lead to the option, or NONE if it is in a conversation.
static uint32_t home_of(const Image *image, const Option *option) {
    while (option->menu == QS_MENU_CHOOSE) {
        uint32_t opener = image->choices[option->owner].opened_by;
        if (opener == NONE) {
            return NONE;
        }
        option = &image->options[opener];
    }
    return image->versions[option->owner].location;
}

static uint64_t *find_ways_back(Checker *checker) {
    const Image *image = checker->image;
    uint64_t *goes_back = new_bits(&checker->arena, image->count.locations);
    bool is_anywhere = false;
    for (uint32_t i = 0; i < image->count.results; i++) {
        is_anywhere |= image->results[i].destination.kind == GO_PREVIOUS;
    }
    for (uint32_t i = 0; i < image->count.options; i++) {
        const Option *option = &image->options[i];
        if (option->result.destination.kind != GO_PREVIOUS) {
            continue;
        }
        // A trigger can move the player while a choice is open.
        if (home_of(image, option) == NONE ||
            (option->menu == QS_MENU_CHOOSE && image->count.triggers > 0)) {
            is_anywhere = true;
        } else {
            bit_set(goes_back, home_of(image, option));
        }
    }
    for (uint32_t i = 0; is_anywhere && i < image->count.locations; i++) {
        bit_set(goes_back, i);
    }
    return goes_back;
}

Usage qs_find_usage(Checker *checker) {
    const Image *image = checker->image;
    Usage usage = {new_bits(&checker->arena, image->count.facts),
                   ARENA_ARRAY(&checker->arena, Distinctions, image->count.variables),
                   find_ways_back(checker), find_only_shown(checker), 0};
    Uses *uses = ARENA_ARRAY(&checker->arena, Uses, image->count.variables);
    read_code(image, &usage, uses);
    if (image->info.workshop.exists) {
        read_workshop(image, &usage, uses);
    }
    for (uint32_t i = 0; i < image->count.variables; i++) {
        usage.variables[i] = distinctions_of(&image->variables[i], &uses[i]);
    }
    for (uint32_t i = 0; i < image->count.terms; i++) {
        bit_set(usage.facts, term_fact(image->terms[i]));
    }
    for (uint32_t i = 0; i < image->count.checkpoints; i++) {
        if (image->checkpoints[i].marks > 0) {
            bit_set(usage.facts, image->checkpoints[i].fact);
        }
    }
    for (uint32_t i = 0; i < image->count.options; i++) {
        if (image->options[i].item != NONE) {
            bit_set(usage.facts, image->items[image->options[i].item].fact);
        }
    }
    for (uint32_t i = 0; i < image->count.conditions; i++) {
        const Condition *condition = &image->conditions[i];
        if (condition->kind == ON_GAIN || condition->kind == ON_APPLY) {
            bit_set(usage.facts, image->items[condition->subject].fact);
        }
    }
    return usage;
}
