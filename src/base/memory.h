// Allocation through a qs_Allocator, and growable lists.
#pragma once

#include <questsmith/questsmith.h>

// "No index", wherever an index is a uint32_t.
#define NONE UINT32_MAX

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

void *qs_resize(const qs_Allocator *allocator, void *block, size_t old_size, size_t new_size);

// Zeroed. A size of 0 still gives a block, so NULL always means failure.
void *qs_allocate(const qs_Allocator *allocator, size_t size);
void qs_release(const qs_Allocator *allocator, void *block, size_t size);

// A zeroed list is empty. The macros evaluate their list more than once.
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

typedef LIST(uint32_t) IndexList;

// `items` is the address of the list's pointer. On failure the list is unchanged.
bool qs_list_grow(const qs_Allocator *allocator, void *items, uint32_t *capacity, size_t needed,
                  size_t item_size);

// Makes room for `needed` items in all. False when out of memory.
#define LIST_RESERVE(allocator, list, needed)                                                      \
    ((needed) <= (list).capacity ||                                                                \
     qs_list_grow(allocator, &(list).items, &(list).capacity, needed, sizeof *(list).items))

// Adds an item unless out of memory, which the allocator has then recorded or jumped out of. The
// item's expression must not change the list.
#define LIST_PUSH(allocator, list, ...)                                                            \
    do {                                                                                           \
        if (LIST_RESERVE(allocator, list, (size_t)(list).count + 1)) {                             \
            (list).items[(list).count] = (__VA_ARGS__);                                            \
            (list).count++;                                                                        \
        }                                                                                          \
    } while (0)

// Like LIST_PUSH, for making `to` equal to `from`.
#define LIST_COPY(allocator, to, from)                                                             \
    do {                                                                                           \
        (to).count = LIST_RESERVE(allocator, to, (from).count) ? (from).count : 0;                 \
        qs_copy_bytes((to).items, (from).items, (to).count * sizeof *(to).items);                  \
    } while (0)

#define LIST_RELEASE(allocator, list)                                                              \
    qs_release(allocator, (void *)(list).items, (list).capacity * sizeof *(list).items)

#define LIST_SORT(list, compare) qs_sort((list).items, (list).count, sizeof *(list).items, compare)

// memcpy and qsort, but with NULL allowed when there is nothing to do.
void qs_copy_bytes(void *to, const void *from, size_t size);
void qs_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *));

// For qs_sort over uint32_t.
int qs_compare_indices(const void *a, const void *b);

// -1, 0 or 1.
#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))
