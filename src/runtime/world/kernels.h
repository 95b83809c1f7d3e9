// The inner loops of filters, in a portable version and in versions for vector instructions.
// Columns have 64 entries for each word of bits.
#pragma once

#include <stddef.h>
#include <stdint.h>

// `gather` may write this many entries past its last.
enum { GATHER_SLACK = 64 };

typedef struct Kernels {
    const char *name;
    // These two clear the bit of each entry that lies outside low..high, where low <= high.
    void (*keep_numbers)(uint64_t *bits, size_t words, const int64_t *column, int64_t low,
                         int64_t high);
    void (*keep_integers)(uint64_t *bits, size_t words, const int32_t *column, int32_t low,
                          int32_t high);
    // Writes the entries whose bits are set, and returns how many.
    size_t (*gather)(const uint64_t *bits, size_t words, const uint32_t *column, uint32_t *out);
    size_t (*count)(const uint64_t *bits, size_t words);
    // bits &= other ^ flip, and bits |= other.
    void (*intersect)(uint64_t *bits, size_t words, const uint64_t *other, uint64_t flip);
    void (*unite)(uint64_t *bits, size_t words, const uint64_t *other);
} Kernels;

// Those that this processor can run, from 0, the portable ones, to the fastest; then NULL.
const Kernels *qs_kernels(size_t index);
const Kernels *qs_best_kernels(void);

// NULL where the processor lacks the instructions.
const Kernels *qs_avx2_kernels(void);
const Kernels *qs_avx512_kernels(void);
