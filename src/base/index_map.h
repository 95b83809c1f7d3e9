// A hash table from a 64-bit key to an index. It remembers the order in which keys were added.
#pragma once

#include "base/hash.h"

typedef struct IndexEntry {
    uint64_t key;
    uint32_t value;
} IndexEntry;

// A zeroed map is empty.
typedef struct IndexMap {
    LIST(IndexEntry) entries;
    IndexList buckets; // indices into entries, or NONE; a power of two of them
} IndexMap;

static inline uint32_t *index_map_bucket(const IndexMap *map, uint64_t key) {
    uint32_t mask = map->buckets.count - 1;
    uint32_t at = (uint32_t)(key * 0x9E3779B97F4A7C15U >> 32) & mask;
    while (map->buckets.items[at] != NONE &&
           map->entries.items[map->buckets.items[at]].key != key) {
        at = (at + 1) & mask;
    }
    return &map->buckets.items[at];
}

// NONE if absent.
static inline uint32_t index_map_get(const IndexMap *map, uint64_t key) {
    uint32_t entry = map->buckets.count ? *index_map_bucket(map, key) : NONE;
    return entry == NONE ? NONE : map->entries.items[entry].value;
}

// Out of memory, these two leave the map valid but incomplete.
void qs_index_map_put(IndexMap *map, const qs_Allocator *allocator, uint64_t key, uint32_t value);
void qs_index_map_copy(IndexMap *to, const qs_Allocator *allocator, const IndexMap *from);

void qs_index_map_clear(IndexMap *map);
void qs_index_map_release(IndexMap *map, const qs_Allocator *allocator);
