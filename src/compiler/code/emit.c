// Adds instructions.
#include "compiler/code/code.h"

uint32_t qs_emit(Builder *builder, Operation operation, uint32_t to, uint32_t a, uint32_t b) {
    ADD(builder, instructions,
        (Instruction){(uint8_t)operation, false, (uint16_t)MIN(builder->blocks_begun, UINT16_MAX),
                      to, a, b});
    ADD(builder, instruction_sites, builder->statement_site);
    builder->blocks_begun = 0;
    return next_address(builder) - 1;
}

void qs_land(Builder *builder, uint32_t jumps) {
    while (jumps != NONE) {
        Instruction *jump = &builder->instructions.items[jumps];
        jumps = jump->to;
        jump->to = builder->last_landing = next_address(builder);
    }
}

Value qs_emit_value(Scanner *scanner, Operation operation, uint32_t a, uint32_t b) {
    if (scanner->next_temp == TEMP_SLOTS) {
        qs_fail(scanner, CODE_LIMIT, "this nests past the limit of 200 deep");
        scanner->next_temp--;
    }
    uint32_t slot = scanner->builder->variables.count + scanner->next_temp++;
    qs_emit(scanner->builder, operation, slot, a, b);
    return (Value){slot, operation == OP_TEXT ? TYPE_TEXT : TYPE_NUMBER,
                   (operation >= OP_NOT && operation <= OP_CARRYING) || operation == OP_ANY};
}

Value qs_constant(Scanner *scanner, Number value) {
    Builder *builder = scanner->builder;
    if (builder->game) {
        return qs_emit_value(scanner, OP_CONSTANT, (uint32_t)value,
                             (uint32_t)((uint64_t)value >> 32));
    }
    uint32_t *index = qs_table_slot(&builder->constants_by_value, builder->arena, KEY_OF(value));
    if (*index == NONE) {
        *index = builder->constants.count;
        ADD(builder, constants, value);
    }
    return (Value){builder->variables.count + TEMP_SLOTS + *index,
                   value_is_text(value) ? TYPE_TEXT : TYPE_NUMBER, value == 0 || value == QS_ONE};
}

Instruction *qs_maker_of(Builder *builder, Value value) {
    if (value.slot - builder->variables.count >= TEMP_SLOTS ||
        builder->last_landing == next_address(builder)) {
        return NULL;
    }
    Instruction *last = &builder->instructions.items[next_address(builder) - 1];
    return last->operation < OP_JUMP && last->to == value.slot ? last : NULL;
}

void qs_emit_store(Builder *builder, uint32_t variable, Value value) {
    if (!qs_maker_of(builder, value)) {
        qs_emit(builder, OP_COPY, 0, value.slot, 0);
    }
    Instruction *last = &builder->instructions.items[next_address(builder) - 1];
    last->to = variable;
    last->announces = true;
}

Value qs_emit_comparison(Scanner *scanner, Comparison comparison, Value left, Value right) {
    static const Operation operations[] = {OP_EQUAL,   OP_NOT_EQUAL, OP_LESS,
                                           OP_AT_MOST, OP_LESS,      OP_AT_MOST};
    bool swaps = comparison == IS_MORE || comparison == IS_AT_LEAST;
    return qs_emit_value(scanner, operations[comparison], swaps ? right.slot : left.slot,
                         swaps ? left.slot : right.slot);
}

void qs_check_type(Builder *builder, Span written, ValueType given, ValueType wanted,
                   const char *what) {
    static const char *const nouns[] = {[TYPE_NUMBER] = "a number", [TYPE_TEXT] = "text"};
    if (given != wanted && given != TYPE_MIXED && wanted != TYPE_MIXED) {
        written = trimmed(written);
        REPORT(builder, CODE_TYPE_MISMATCH, written, "%s needs %s, but %.*s is %s", what,
               nouns[wanted], SLICE_ARGS(written.text), nouns[given]);
    }
}
