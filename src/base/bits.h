// Bit sets, as arrays of 64-bit words.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline size_t words_for(size_t bit_count) {
    return (bit_count + 63) / 64;
}

static inline bool bit_test(const uint64_t *words, size_t bit) {
    return words[bit / 64] >> (bit % 64) & 1;
}

static inline void bit_set(uint64_t *words, size_t bit) {
    words[bit / 64] |= (uint64_t)1 << (bit % 64);
}

static inline void bit_clear(uint64_t *words, size_t bit) {
    words[bit / 64] &= ~((uint64_t)1 << (bit % 64));
}

static inline void bit_put(uint64_t *words, size_t bit, bool value) {
    if (value) {
        bit_set(words, bit);
    } else {
        bit_clear(words, bit);
    }
}

// The first set bit at or after `from`, or UINT32_MAX.
static inline uint32_t bit_next(const uint64_t *words, size_t word_count, size_t from) {
    uint64_t mask = ~(uint64_t)0 << (from % 64);
    for (size_t word = from / 64; word < word_count; word++, mask = ~(uint64_t)0) {
        if (words[word] & mask) {
            return (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(words[word] & mask);
        }
    }
    return UINT32_MAX;
}
