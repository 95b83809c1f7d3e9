#include "base/hash.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "hashes and images are little-endian");

uint64_t qs_hash_bytes(uint64_t seed, Slice bytes) {
    uint64_t hash = seed * 0x9E3779B97F4A7C15U + bytes.length;
    uint64_t word;
    for (; bytes.length >= sizeof word; bytes = slice_from(bytes, sizeof word)) {
        memcpy(&word, bytes.data, sizeof word);
        hash = (hash ^ word) * 0xBF58476D1CE4E5B9U;
        hash ^= hash >> 29;
    }
    word = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        word |= (uint64_t)(unsigned char)bytes.data[i] << 8 * i;
    }
    return hash_mix(hash ^ word);
}
