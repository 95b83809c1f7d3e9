// Hashing that gives the same result on every platform. Not for secrets.
#pragma once

#include "base/text.h"

// The finisher of SplitMix64: every input bit reaches every output bit.
static inline uint64_t hash_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    return hash_mix(hash + 0x9E3779B97F4A7C15U + hash_mix(value));
}

uint64_t qs_hash_bytes(uint64_t seed, Slice bytes);
