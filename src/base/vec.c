#include "base/vec.h"

#include <stdlib.h>
#include <string.h>

void *vec_reserve(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count < 2 ? 4 : count * 2;
    void *larger = arena_alloc(arena, *capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

void vec_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}
