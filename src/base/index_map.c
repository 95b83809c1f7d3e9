#include "base/index_map.h"

static bool make_room(IndexMap *map, const qs_Allocator *allocator) {
    if (map->entries.count < map->buckets.count / 2) {
        return true;
    }
    size_t count = MAX((size_t)map->buckets.count * 2, 16);
    if (!LIST_RESERVE(allocator, map->buckets, count)) {
        return false;
    }
    map->buckets.count = (uint32_t)count;
    memset(map->buckets.items, 0xFF, count * sizeof(uint32_t));
    for (uint32_t i = 0; i < map->entries.count; i++) {
        *index_map_bucket(map, map->entries.items[i].key) = i;
    }
    return true;
}

void qs_index_map_put(IndexMap *map, const qs_Allocator *allocator, uint64_t key, uint32_t value) {
    if (!make_room(map, allocator) ||
        !LIST_RESERVE(allocator, map->entries, map->entries.count + 1)) {
        return;
    }
    uint32_t *bucket = index_map_bucket(map, key);
    if (*bucket == NONE) {
        *bucket = map->entries.count++;
    }
    map->entries.items[*bucket] = (IndexEntry){key, value};
}

void qs_index_map_copy(IndexMap *to, const qs_Allocator *allocator, const IndexMap *from) {
    LIST_COPY(allocator, to->entries, from->entries);
    LIST_COPY(allocator, to->buckets, from->buckets);
    if (to->entries.count != from->entries.count || to->buckets.count != from->buckets.count) {
        qs_index_map_clear(to);
    }
}

void qs_index_map_clear(IndexMap *map) {
    map->entries.count = 0;
    map->buckets.count = 0;
}

void qs_index_map_release(IndexMap *map, const qs_Allocator *allocator) {
    LIST_RELEASE(allocator, map->entries);
    LIST_RELEASE(allocator, map->buckets);
    *map = (IndexMap){0};
}
