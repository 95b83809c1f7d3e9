#include "runtime/world/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#define AVX512 __attribute__((target("avx512f,avx512bw,popcnt")))

AVX512 static void keep_numbers(uint64_t *bits, size_t words, const int64_t *column, int64_t low,
                                int64_t high) {
    __m512i least = _mm512_set1_epi64(low);
    __m512i span = _mm512_set1_epi64((int64_t)((uint64_t)high - (uint64_t)low));
    for (size_t word = 0; word < words; word++, column += 64) {
        if (bits[word]) {
            uint64_t inside = 0;
#pragma GCC unroll 8
            for (int i = 0; i < 64; i += 8) {
                inside |= (uint64_t)_mm512_cmple_epu64_mask(
                              _mm512_sub_epi64(_mm512_loadu_si512(column + i), least), span)
                          << i;
            }
            bits[word] &= inside;
        }
    }
}

AVX512 static void keep_integers(uint64_t *bits, size_t words, const int32_t *column, int32_t low,
                                 int32_t high) {
    __m512i least = _mm512_set1_epi32(low);
    __m512i span = _mm512_set1_epi32((int32_t)((uint32_t)high - (uint32_t)low));
    for (size_t word = 0; word < words; word++, column += 64) {
        if (bits[word]) {
            uint64_t inside = 0;
#pragma GCC unroll 4
            for (int i = 0; i < 64; i += 16) {
                inside |= (uint64_t)_mm512_cmple_epu32_mask(
                              _mm512_sub_epi32(_mm512_loadu_si512(column + i), least), span)
                          << i;
            }
            bits[word] &= inside;
        }
    }
}

AVX512 static size_t gather(const uint64_t *bits, size_t words, const uint32_t *column,
                            uint32_t *out) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++, column += 64) {
        uint64_t wanted = bits[word];
        if (wanted) {
#pragma GCC unroll 4
            for (int i = 0; i < 64; i += 16) {
                __mmask16 mask = (__mmask16)(wanted >> i);
                __m512i entries = _mm512_loadu_si512(column + i);
                // Compressing straight to memory is very slow on some processors.
                _mm512_storeu_si512(out + count,
                                    _mm512_mask_compress_epi32(entries, mask, entries));
                count += (size_t)_mm_popcnt_u32(mask);
            }
        }
    }
    return count;
}

static size_t count(const uint64_t *bits, size_t words) {
    return qs_avx2_kernels()->count(bits, words);
}

static __mmask8 lanes_for(size_t words) {
    return (__mmask8)(words >= 8 ? 0xFF : (1U << words) - 1);
}

AVX512 static void intersect(uint64_t *bits, size_t words, const uint64_t *other, uint64_t flip) {
    __m512i flips = _mm512_set1_epi64((int64_t)flip);
    for (size_t at = 0; at < words; at += 8) {
        __mmask8 lanes = lanes_for(words - at);
        __m512i kept = _mm512_xor_si512(_mm512_maskz_loadu_epi64(lanes, other + at), flips);
        _mm512_mask_storeu_epi64(
            bits + at, lanes, _mm512_and_si512(_mm512_maskz_loadu_epi64(lanes, bits + at), kept));
    }
}

AVX512 static void unite(uint64_t *bits, size_t words, const uint64_t *other) {
    for (size_t at = 0; at < words; at += 8) {
        __mmask8 lanes = lanes_for(words - at);
        _mm512_mask_storeu_epi64(bits + at, lanes,
                                 _mm512_or_si512(_mm512_maskz_loadu_epi64(lanes, bits + at),
                                                 _mm512_maskz_loadu_epi64(lanes, other + at)));
    }
}

const Kernels *qs_avx512_kernels(void) {
    static const Kernels kernels = {"AVX-512", keep_numbers, keep_integers, gather,
                                    count,     intersect,    unite};
    return qs_avx2_kernels() && __builtin_cpu_supports("avx512f") &&
                   __builtin_cpu_supports("avx512bw")
               ? &kernels
               : NULL;
}

#else

const Kernels *qs_avx512_kernels(void) {
    return NULL;
}

#endif
