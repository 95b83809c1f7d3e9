// An allocator that counts, and that fails on demand.
#pragma once

#include "base/memory.h"

typedef struct Meter {
    int64_t countdown; // the allocation that brings it to 0 fails
    size_t cap;        // on the bytes in use; 0 for none
    size_t bytes, peak;
} Meter;

static inline void *metered_resize(void *context, void *block, size_t old_size, size_t new_size) {
    Meter *meter = context;
    size_t bytes = meter->bytes - old_size + new_size;
    if (new_size > 0 && (--meter->countdown == 0 || (meter->cap && bytes > meter->cap))) {
        return NULL;
    }
    meter->bytes = bytes;
    meter->peak = MAX(meter->peak, bytes);
    return qs_resize(&(qs_Allocator){0}, block, old_size, new_size);
}

static inline qs_Allocator metered(Meter *meter) {
    return (qs_Allocator){metered_resize, meter};
}
