#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *qs_resize(const qs_Allocator *allocator, void *block, size_t old_size, size_t new_size) {
    if (allocator->resize) {
        return allocator->resize(allocator->context, block, old_size, new_size);
    }
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

void *qs_allocate(const qs_Allocator *allocator, size_t size) {
    void *block = qs_resize(allocator, NULL, 0, MAX(size, 1));
    return block ? memset(block, 0, size) : NULL;
}

void qs_release(const qs_Allocator *allocator, void *block, size_t size) {
    if (block) {
        qs_resize(allocator, block, MAX(size, 1), 0);
    }
}

bool qs_list_grow(const qs_Allocator *allocator, void *items, uint32_t *capacity, size_t needed,
                  size_t item_size) {
    uint64_t grown = MIN(MAX(MAX((uint64_t)*capacity * 2, 8), needed), NONE - 1);
    // An impossible size still goes to the allocator, so that it fails the way all others do.
    bool possible = grown >= needed && grown <= PTRDIFF_MAX / item_size;
    void *block;
    memcpy(&block, items, sizeof block);
    block = qs_resize(allocator, block, *capacity * item_size,
                      possible ? (size_t)grown * item_size : PTRDIFF_MAX);
    if (!block) {
        return false;
    }
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)grown;
    return true;
}

void qs_copy_bytes(void *to, const void *from, size_t size) {
    if (size > 0) {
        memcpy(to, from, size);
    }
}

void qs_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, item_size, compare);
    }
}

int qs_compare_indices(const void *a, const void *b) {
    return ORDER_OF(*(const uint32_t *)a, *(const uint32_t *)b);
}
