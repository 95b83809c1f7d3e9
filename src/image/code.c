#include "image/code.h"

static const struct {
    Operand a, b;
    uint32_t deeds;
} rows[] = {
#define X(name, a, b, deeds) {OPERAND_##a, OPERAND_##b, deeds},
    OPERATIONS(X)
#undef X
};

Operand qs_first_operand(Operation operation) {
    return rows[operation].a;
}

Operand qs_second_operand(Operation operation) {
    return rows[operation].b;
}

uint32_t qs_deeds_of(Operation operation) {
    return rows[operation].deeds;
}

uint32_t qs_expression_end(const Instruction *code, uint32_t expression) {
    uint32_t address = expression;
    while (code[address].operation != OP_RETURN) {
        address = code[address].operation == OP_JUMP ? code[address].to : address + 1;
    }
    return address + 1;
}
