// A piece of LARGE bytes or more has a chunk to itself, so a growing list leaves no copies behind.
#include "base/arena.h"

#include <string.h>

enum { LARGE = 8 * 1024, FIRST_CHUNK = 8 * 1024, LAST_CHUNK = 1024 * 1024 };

struct ArenaChunk {
    ArenaChunk *next;
    ArenaChunk *previous;
    uint64_t size;
    char bytes[];
};

static void unlink_chunk(Arena *arena, const ArenaChunk *chunk) {
    *(chunk->previous ? &chunk->previous->next : &arena->chunks) = chunk->next;
    if (chunk->next) {
        chunk->next->previous = chunk->previous;
    }
}

static void release_chunk(Arena *arena, ArenaChunk *chunk) {
    unlink_chunk(arena, chunk);
    qs_release(&arena->parent, chunk, sizeof *chunk + (size_t)chunk->size);
}

static ArenaChunk *resize_chunk(Arena *arena, ArenaChunk *old, size_t size) {
    size_t old_size = old ? sizeof *old + (size_t)old->size : 0;
    ArenaChunk *chunk = qs_resize(&arena->parent, old, old_size,
                                  sizeof *chunk + MIN(size, PTRDIFF_MAX - sizeof *chunk));
    if (!chunk) {
        if (arena->on_failure) {
            arena->on_failure(arena->failure_context);
        }
        return NULL;
    }
    if (old) {
        unlink_chunk(arena, chunk);
    }
    *chunk = (ArenaChunk){.next = arena->chunks, .size = size};
    if (chunk->next) {
        chunk->next->previous = chunk;
    }
    arena->chunks = chunk;
    return chunk;
}

static void *take(Arena *arena, size_t size) {
    if (size >= LARGE) {
        ArenaChunk *chunk = resize_chunk(arena, NULL, size);
        return chunk ? chunk->bytes : NULL;
    }
    size = (size + 7) & ~(size_t)7;
    if (!arena->current || arena->used + size > arena->current->size) {
        size_t next_size =
            arena->current ? MIN((size_t)arena->current->size * 2, LAST_CHUNK) : FIRST_CHUNK;
        ArenaChunk *chunk = resize_chunk(arena, NULL, next_size);
        if (!chunk) {
            return NULL;
        }
        arena->current = chunk;
        arena->used = 0;
    }
    arena->used += size;
    return arena->current->bytes + arena->used - size;
}

static void *resize_piece(void *context, void *piece, size_t old_size, size_t new_size) {
    Arena *arena = context;
    ArenaChunk *own = old_size >= LARGE ? (ArenaChunk *)piece - 1 : NULL;
    if (own && new_size >= LARGE) {
        own = resize_chunk(arena, own, new_size);
        return own ? own->bytes : NULL;
    }
    void *moved = NULL;
    if (new_size > 0) {
        moved = take(arena, new_size);
        if (!moved) {
            return NULL;
        }
        qs_copy_bytes(moved, piece, MIN(old_size, new_size));
    }
    if (own) {
        release_chunk(arena, own);
    }
    return moved;
}

void qs_arena_init(Arena *arena, qs_Allocator parent) {
    *arena = (Arena){.allocator = {resize_piece, arena}, .parent = parent};
}

void *qs_arena_allocate(Arena *arena, size_t size) {
    void *piece = take(arena, size);
    return piece ? memset(piece, 0, size) : NULL;
}

void qs_arena_reset(Arena *arena) {
    for (ArenaChunk *chunk = arena->chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        if (chunk != arena->current) {
            release_chunk(arena, chunk);
        }
    }
    arena->used = 0;
}

void qs_arena_release(Arena *arena) {
    arena->current = NULL;
    qs_arena_reset(arena);
}
