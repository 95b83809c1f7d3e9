#include "runtime/world/kernels.h"

static void keep_numbers(uint64_t *bits, size_t words, const int64_t *column, int64_t low,
                         int64_t high) {
    uint64_t span = (uint64_t)high - (uint64_t)low;
    for (size_t word = 0; word < words; word++, column += 64) {
        uint64_t outside = 0;
        for (uint64_t rest = bits[word]; rest; rest &= rest - 1) {
            uint64_t offset = (uint64_t)column[__builtin_ctzll(rest)] - (uint64_t)low;
            outside |= rest & -rest & -(uint64_t)(offset > span);
        }
        bits[word] &= ~outside;
    }
}

static void keep_integers(uint64_t *bits, size_t words, const int32_t *column, int32_t low,
                          int32_t high) {
    uint32_t span = (uint32_t)high - (uint32_t)low;
    for (size_t word = 0; word < words; word++) {
        for (uint64_t rest = bits[word]; rest; rest &= rest - 1) {
            int bit = __builtin_ctzll(rest);
            bits[word] ^=
                (uint64_t)((uint32_t)column[word * 64 + (size_t)bit] - (uint32_t)low > span) << bit;
        }
    }
}

static size_t gather(const uint64_t *bits, size_t words, const uint32_t *column, uint32_t *out) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++, column += 64) {
        for (uint64_t rest = bits[word]; rest; rest &= rest - 1) {
            out[count++] = column[__builtin_ctzll(rest)];
        }
    }
    return count;
}

static size_t count(const uint64_t *bits, size_t words) {
    size_t total = 0;
    for (size_t word = 0; word < words; word++) {
        total += (size_t)__builtin_popcountll(bits[word]);
    }
    return total;
}

static void intersect(uint64_t *bits, size_t words, const uint64_t *other, uint64_t flip) {
    for (size_t word = 0; word < words; word++) {
        bits[word] &= other[word] ^ flip;
    }
}

static void unite(uint64_t *bits, size_t words, const uint64_t *other) {
    for (size_t word = 0; word < words; word++) {
        bits[word] |= other[word];
    }
}

const Kernels *qs_kernels(size_t index) {
    static const Kernels portable = {"portable", keep_numbers, keep_integers, gather,
                                     count,      intersect,    unite};
    const Kernels *all[] = {&portable, qs_avx2_kernels(), qs_avx512_kernels()};
    return index < sizeof all / sizeof *all ? all[index] : NULL;
}

const Kernels *qs_best_kernels(void) {
    size_t best = 0;
    while (qs_kernels(best + 1)) {
        best++;
    }
    return qs_kernels(best);
}
