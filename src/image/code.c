#include "image/code.h"

static const uint8_t operands[][2] = {
#define X(name, a, b) {a, b},
    OPERATIONS(X)
#undef X
};

Operand qs_first_operand(Operation operation) {
    return (Operand)operands[operation][0];
}

Operand qs_second_operand(Operation operation) {
    return (Operand)operands[operation][1];
}

uint32_t qs_expression_end(const Instruction *code, uint32_t expression) {
    uint32_t address = expression;
    while (code[address].operation != OP_RETURN) {
        address = code[address].operation == OP_JUMP ? code[address].to : address + 1;
    }
    return address + 1;
}
