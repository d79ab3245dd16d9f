#include "base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef GKEFORM_SANITIZED
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
enum { RED_ZONE = 0 };
#endif

enum { FIRST_BLOCK = 4 << 10, LARGEST_BLOCK = 256 << 10, ALIGNMENT = alignof(max_align_t) };

typedef struct Block {
    struct Block *next;
    max_align_t data[];
} Block;

typedef struct Deferred {
    struct Deferred *next;
    void (*release)(void *);
    void *handle;
} Deferred;

struct Arena {
    Block *blocks;
    Deferred *deferred;
    char *spare; /* the unused end of the current block */
    size_t spare_size;
    size_t block_size;
    size_t used;
};

_Noreturn void arena_exhausted(void)
{
    fputs("Error: out of memory\n", stderr);
    _Exit(1);
}

Arena *arena_new(void)
{
    Arena *arena = calloc(1, sizeof *arena);
    if (!arena)
        arena_exhausted();
    arena->block_size = FIRST_BLOCK;
    return arena;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    for (const Deferred *entry = arena->deferred; entry; entry = entry->next)
        entry->release(entry->handle);
    while (arena->blocks) {
        Block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    free(arena);
}

static char *add_block(Arena *arena, size_t size)
{
    Block *block = calloc(1, sizeof *block + size);
    if (!block)
        arena_exhausted();
    block->next = arena->blocks;
    arena->blocks = block;
    ASAN_POISON_MEMORY_REGION(block->data, size);
    return (char *)block->data;
}

/* A piece that would waste much of a block gets one to itself. */
static char *take(Arena *arena, size_t size)
{
    if (size > arena->spare_size) {
        if (size > arena->block_size / 4)
            return add_block(arena, size);
        arena->spare = add_block(arena, arena->block_size);
        arena->spare_size = arena->block_size;
        if (arena->block_size < LARGEST_BLOCK)
            arena->block_size *= 2;
    }
    char *piece = arena->spare;
    arena->spare += size;
    arena->spare_size -= size;
    return piece;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        arena_exhausted();
    size_t padded = ((bytes ? bytes : 1) + RED_ZONE + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    char *piece = take(arena, padded);
    ASAN_UNPOISON_MEMORY_REGION(piece, bytes);
    arena->used += bytes;
    return piece;
}

void *arena_copy(Arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, 1, size);
    return size ? memcpy(copy, data, size) : copy;
}

void arena_defer(Arena *arena, void (*release)(void *), void *handle)
{
    Deferred *entry = ARENA_NEW(arena, Deferred);
    *entry = (Deferred){arena->deferred, release, handle};
    arena->deferred = entry;
}

size_t arena_used(const Arena *arena)
{
    return arena->used;
}
