#include "base/move.h"

#include <string.h>

enum { FIRST_CAPACITY = 512 };

typedef struct Moved {
    const void *original;
    void *copy;
} Moved;

void *move_bytes(Move *move, const void *data, size_t size)
{
    return data && arena_holds(move->from, data) ? arena_copy(move->to, data, size) : (void *)data;
}

/* The entry for `original`, or the free one where it belongs. */
static Moved *entry_for(const Move *move, const void *original)
{
    for (size_t i = ((uint64_t)(uintptr_t)original * 0x9e3779b97f4a7c15U) >> 32;; i++) {
        Moved *entry = &move->shared[i & (move->shared_capacity - 1)];
        if (!entry->original || entry->original == original)
            return entry;
    }
}

static void grow(Move *move)
{
    const Move old = *move;
    move->shared_capacity = old.shared_capacity ? old.shared_capacity * 4 : FIRST_CAPACITY;
    move->shared = ARENA_ARRAY(move->from, Moved, move->shared_capacity);
    for (size_t i = 0; i < old.shared_capacity; i++)
        if (old.shared[i].original)
            *entry_for(move, old.shared[i].original) = old.shared[i];
}

bool move_shared(Move *move, const void *object, size_t size, void *result)
{
    bool fresh = false;
    if (object && arena_holds(move->from, object)) {
        if (move->shared_count * 2 >= move->shared_capacity)
            grow(move);
        Moved *entry = entry_for(move, object);
        fresh = !entry->original;
        if (fresh)
            *entry = (Moved){object, arena_copy(move->to, object, size)};
        move->shared_count += fresh;
        object = entry->copy;
    }
    memcpy(result, (const void *)&object, sizeof object);
    return fresh;
}

const char *move_text(Move *move, const char *text)
{
    return text && arena_holds(move->from, text) ? text_copy(move->to, text) : text;
}

Strings move_strings(Move *move, Strings list)
{
    MOVE_VEC(move, &list);
    VEC_EACH(text, &list)
        *text = move_text(move, *text);
    return list;
}

Map move_map(Move *move, Map map)
{
    MOVE_VEC(move, &map.entries);
    map.slots = move_bytes(move, map.slots, map.slot_count * sizeof *map.slots);
    MAP_EACH(entry, &map)
        entry->key = move_text(move, entry->key);
    return map;
}
