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
