// A priority queue of indices, least first.
#pragma once

#include "base/arena.h"

typedef struct HeapEntry {
    uint64_t priority;
    uint32_t index;
} HeapEntry;

typedef LIST(HeapEntry) Heap;

static inline void heap_push(Heap *heap, Arena *arena, uint64_t priority, uint32_t index) {
    uint32_t at = heap->count;
    ARENA_PUSH(arena, *heap, (HeapEntry){0});
    for (; at > 0 && heap->items[(at - 1) / 2].priority > priority; at = (at - 1) / 2) {
        heap->items[at] = heap->items[(at - 1) / 2];
    }
    heap->items[at] = (HeapEntry){priority, index};
}

static inline HeapEntry heap_pop(Heap *heap) {
    HeapEntry least = heap->items[0];
    HeapEntry last = heap->items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count &&
                 heap->items[child + 1].priority < heap->items[child].priority;
        if (heap->items[child].priority >= last.priority) {
            break;
        }
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return least;
}
