/*
 * vec.h: arrays that grow inside an arena. A zeroed one is empty.
 *
 *     typedef VEC(Step) Steps;
 *     VEC_PUSH(arena, &steps, (Step){.name = "create"});
 *     VEC_EACH(step, &steps)
 *         puts(step->name);
 *
 * A push may move the items, so keep indexes, or a vector of pointers, across one.
 */
#pragma once

#include "base/arena.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define VEC(Type)        \
    struct {             \
        Type *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* Returns `items`, or a larger copy when there is no room for one more. */
__attribute__((returns_nonnull)) void *vec_reserve(Arena *arena, void *items, size_t count,
                                                   size_t *capacity, size_t size);

/* The item is evaluated first, so it may itself push to the same vector. */
#define VEC_PUSH(arena, vec, ...)                                                             \
    do {                                                                                      \
        __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                    \
        (vec)->items =                                                                        \
            vec_reserve(arena, (vec)->items, (vec)->count, &(vec)->capacity, sizeof pushed_); \
        (vec)->items[(vec)->count++] = pushed_;                                               \
    } while (0)

/* Visits a pointer to each item. */
#define VEC_EACH(item, vec)                              \
    for (__typeof__(*(vec)->items) *item = (vec)->items; \
         item && item < (vec)->items + (vec)->count; item++)

/* Sorts with a qsort comparison. */
#define VEC_SORT(vec, compare) vec_sort((vec)->items, (vec)->count, sizeof *(vec)->items, compare)

void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
