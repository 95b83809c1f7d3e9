#include "check/usage.h"

enum { MOST_ROUNDS = 8 };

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

static void mark_expression(const Image *image, uint32_t start, uint64_t *bits, bool is_shown) {
    if (start == NONE) {
        return;
    }
    uint32_t end = qs_expression_end(image->instructions, start);
    for (uint32_t at = start; at < end; at++) {
        is_shown &= !qs_is_risky(image, &image->instructions[at]);
    }
    for (uint32_t at = start; at < end; at++) {
        bit_put(bits, at, is_shown);
    }
}

static uint64_t *find_only_shown(Checker *checker) {
    const Image *image = checker->image;
    uint64_t *bits = new_bits(&checker->arena, image->count.instructions);
    for (uint32_t i = 0; i < image->count.pieces; i++) {
        mark_expression(image, image->pieces[i].expression, bits, true);
    }
    for (uint32_t i = 0; i < image->count.goals; i++) {
        mark_expression(image, image->goals[i].guard.expression, bits, true);
    }
    for (uint32_t at = 0; at < image->count.instructions; at++) {
        const Instruction *instruction = &image->instructions[at];
        if (instruction->operation == OP_TEXT && instruction->a & TEXT_TEMPLATE) {
            for (const TextPiece *piece = &image->pieces[instruction->a & ~TEXT_TEMPLATE];
                 piece->expression != NONE || piece->button != NONE; piece++) {
                mark_expression(image, piece->expression, bits, false);
            }
        }
    }
    return bits;
}

bool qs_is_for_show(const Image *image, const Instruction *block) {
    switch ((Operation)block->operation) {
    case OP_END:
    case OP_SAY:
    case OP_SOUND:
    case OP_EMIT:
    case OP_CAMERA:
        return true;
    case OP_RESULT:
        return image->results[block->a].effects.count == 0 &&
               image->results[block->a].destination.kind == GO_NOWHERE;
    default:
        return false;
    }
}

// Whether the trigger only shows things, and writes variables that nothing else is known to read.
static bool is_narration(const Image *image, const Usage *usage, Range code) {
    for (uint32_t address = code.first; address < code.first + code.count; address++) {
        const Instruction *at = &image->instructions[address];
        bool is_harmless = qs_is_for_show(image, at) || at->operation == OP_RETURN;
        if (at->operation < OP_JUMP) {
            is_harmless = !qs_is_risky(image, at) && at->operation != OP_TEXT &&
                          (at->to >= image->count.variables || !usage->variables[at->to].is_read);
        } else if (at->operation < OP_RETURN) {
            is_harmless = at->to > address;
        }
        if (!is_harmless) {
            return false;
        }
    }
    return true;
}

// Takes every trigger for narration, until that is shown to be wrong.
static void find_what_is_read(Checker *checker, Usage *usage) {
    const Image *image = checker->image;
    const uint64_t *in_text = find_only_shown(checker);
    uint64_t *acts = new_bits(&checker->arena, image->count.triggers);
    usage->is_only_shown = new_bits(&checker->arena, image->count.instructions);
    usage->variables = ARENA_ARRAY(&checker->arena, Distinctions, image->count.variables);
    for (int round = 0;; round++) {
        bool has_changed = round == 0;
        qs_copy_bytes(usage->is_only_shown, in_text,
                      words_for(image->count.instructions) * sizeof *in_text);
        for (uint32_t i = 0; i < image->count.triggers; i++) {
            Range code = image->triggers[i].code;
            if (!bit_test(acts, i) && (round == MOST_ROUNDS || !is_narration(image, usage, code))) {
                bit_set(acts, i);
                has_changed = true;
            }
            for (uint32_t k = 0; !bit_test(acts, i) && k < code.count; k++) {
                bit_set(usage->is_only_shown, code.first + k);
            }
        }
        if (!has_changed) {
            return;
        }
        qs_find_distinctions(checker, usage);
    }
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

static uint64_t *find_recipes_code(Checker *checker) {
    const Image *image = checker->image;
    uint64_t *bits = new_bits(&checker->arena, image->count.instructions);
    for (uint32_t i = 0; i < image->count.recipes; i++) {
        uint32_t first = image->recipes[i].hook.guard.expression;
        uint32_t end = first == NONE ? 0 : qs_expression_end(image->instructions, first);
        for (uint32_t at = first; at < end; at++) {
            bit_set(bits, at);
        }
    }
    return bits;
}

Usage qs_find_usage(Checker *checker) {
    const Image *image = checker->image;
    Usage usage = {.facts = new_bits(&checker->arena, image->count.facts),
                   .goes_back = find_ways_back(checker),
                   .in_recipes = find_recipes_code(checker)};
    find_what_is_read(checker, &usage);
    for (uint32_t i = 0; i < image->count.instructions; i++) {
        const Instruction *at = &image->instructions[i];
        if (!bit_test(usage.is_only_shown, i) &&
            qs_first_operand((Operation)at->operation) == FACT) {
            bit_set(usage.facts, at->a);
        }
    }
    for (uint32_t i = 0; i < image->count.upgrades; i++) {
        bit_set(usage.facts, image->upgrades[i].fact);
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
