#include "base/json_memory.h"

#include <jansson.h>
#include <stdlib.h>

#include "base/arena.h"

/* A piece is its size in words, then the bytes that jansson sees. jansson needs no wider alignment.
 */
typedef union Word {
    size_t words;
    union Word *next_free; /* in place of the first of those bytes */
    double unused;
} Word;

/* The sanitizer can only watch what malloc hands out. */
#ifdef GKEFORM_SANITIZED
enum { MOST_POOLED_WORDS = 0 };
#else
enum { MOST_POOLED_WORDS = 40 };
#endif

static struct {
    Arena *arena;                      /* never freed */
    Word *free[MOST_POOLED_WORDS + 1]; /* by size */
} pool;

static void *allocate(size_t size)
{
    size_t words = size / sizeof(Word) + (size % sizeof(Word) || !size);
    Word *piece = NULL;
    if (words > MOST_POOLED_WORDS) {
        piece = malloc(sizeof(Word) + size);
        if (!piece)
            arena_exhausted();
    } else if (pool.free[words]) {
        piece = pool.free[words];
        pool.free[words] = piece[1].next_free;
    } else {
        piece = ARENA_ARRAY(pool.arena, Word, 1 + words);
    }
    piece->words = words;
    return piece + 1;
}

static void release(void *memory)
{
    Word *piece = (Word *)memory - 1;
    if (piece->words > MOST_POOLED_WORDS) {
        free(piece);
        return;
    }
    piece[1].next_free = pool.free[piece->words];
    pool.free[piece->words] = piece;
}

void json_memory_install(void)
{
    pool.arena = arena_new();
    json_set_alloc_funcs(allocate, release);
}
