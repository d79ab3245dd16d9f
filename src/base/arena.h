/*
 * arena.h: memory that is handed out in pieces and released all at once.
 *
 * A command has one lasting arena; a pass, directory, call, request or poll has a scratch one.
 * Allocation never fails: running out of memory ends the program.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);

/*
 * Runs the deferred releases, newest first, then frees every allocation. NULL is fine. If other
 * arenas retain this one, that happens when the last of them is freed.
 */
void arena_free(Arena *arena);

/* Keeps `other` alive for as long as `arena`, whose objects may then point into it. */
void arena_retain(Arena *arena, Arena *other);

/* Whether `pointer` points into memory that this arena handed out. */
bool arena_holds(const Arena *arena, const void *pointer);

/* Returns zeroed memory for `count` items of `size` bytes, aligned for any type of that size. */
__attribute__((returns_nonnull)) void *arena_alloc(Arena *arena, size_t count, size_t size);

__attribute__((returns_nonnull)) void *arena_copy(Arena *arena, const void *data, size_t size);

/* Calls `release(handle)` when the arena is freed: this is how it owns a library's object. */
void arena_defer(Arena *arena, void (*release)(void *), void *handle);

/* The bytes handed out so far. */
size_t arena_used(const Arena *arena);

/* Says that memory ran out, and exits. */
_Noreturn void arena_exhausted(void);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

static inline void arena_cleanup(Arena **arena)
{
    arena_free(*arena);
}

/* Declares an arena that is freed when `name` leaves scope. */
#define SCRATCH_ARENA(name) __attribute__((cleanup(arena_cleanup))) Arena *name = arena_new()
