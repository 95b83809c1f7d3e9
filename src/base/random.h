// SplitMix64. Its whole state is one word, and any word is a good seed.
#pragma once

#include "base/hash.h"

typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    random->state += 0x9E3779B97F4A7C15U;
    return hash_mix(random->state);
}

// From 0 to count - 1. Counts stay far below 2^64, so the bias is too small to see.
static inline uint64_t random_below(Random *random, uint64_t count) {
    return random_next(random) % count;
}
