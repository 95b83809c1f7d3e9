// Exact decimals with three places. Every operation stops at ±NUMBER_MAX.
#pragma once

#include "base/limits.h"
#include "base/text.h"

typedef qs_Number Number;

#define NUMBER_MAX (2000000000 * QS_ONE)

static inline Number number_clamp(Number value, Number low, Number high) {
    return value < low ? low : MIN(value, high);
}

static inline Number number_limit(Number value) {
    // One well-predicted branch is faster here than two conditional moves.
    if (__builtin_expect((uint64_t)value + NUMBER_MAX > 2 * NUMBER_MAX, 0)) {
        return value < 0 ? -NUMBER_MAX : NUMBER_MAX;
    }
    return value;
}

static inline Number number_multiply(Number a, Number b) {
    Number product;
    if (__builtin_mul_overflow(a, b, &product)) {
        return (a < 0) != (b < 0) ? -NUMBER_MAX : NUMBER_MAX;
    }
    return number_limit(product / QS_ONE);
}

// In these two, b must not be 0.
static inline Number number_divide(Number a, Number b) {
    return number_limit(a * QS_ONE / b);
}

static inline Number number_modulo(Number a, Number b) {
    Number rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static inline Number number_abs(Number value) {
    return value < 0 ? -value : value;
}

static inline Number number_floor(Number value) {
    return value - number_modulo(value, QS_ONE);
}

// Halves go away from zero.
static inline Number number_round(Number value) {
    return (value + (value < 0 ? -QS_ONE / 2 : QS_ONE / 2)) / QS_ONE * QS_ONE;
}

// Rounded up; never negative.
static inline uint64_t ticks_in(Number seconds) {
    return seconds > 0 ? (uint64_t)(seconds * TICKS_PER_SECOND + QS_ONE - 1) / QS_ONE : 0;
}

static inline Number seconds_in(uint64_t ticks) {
    return number_limit((Number)(ticks * QS_ONE / TICKS_PER_SECOND));
}

// The square root, rounded down.
uint64_t qs_square_root(uint64_t value);

// Reads a whole slice such as `-2.5` or `1e3` as a count of 10^-places, rounding to the nearest.
// What lies beyond ±2,000,000,000 stops there. `places` is at most 9.
bool qs_parse_decimal(Slice text, int places, int64_t *value);

static inline bool parse_number(Slice text, Number *value) {
    return qs_parse_decimal(text, 3, value);
}

typedef struct NumberText {
    char text[24];
} NumberText;

// Without trailing zeros.
NumberText qs_number_text(Number value);
