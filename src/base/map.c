#include "base/map.h"

#include <string.h>

enum { SCAN_LIMIT = 8 };

/* Returns the slot that holds `key`, or the free one where it belongs. The hash is FNV-1a. */
static uint32_t *slot_for(const Map *map, const char *key)
{
    uint64_t hash = 0xcbf29ce484222325U;
    for (const char *at = key; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001b3U;
    for (size_t i = hash ^ (hash >> 32);; i++) {
        uint32_t *slot = &map->slots[i & (map->slot_count - 1)];
        if (!*slot || strcmp(map->entries.items[*slot - 1].key, key) == 0)
            return slot;
    }
}

static MapEntry *find(const Map *map, const char *key)
{
    if (map->slots) {
        uint32_t index = *slot_for(map, key);
        return index ? &map->entries.items[index - 1] : NULL;
    }
    MAP_EACH(entry, map)
        if (strcmp(entry->key, key) == 0)
            return entry;
    return NULL;
}

void *map_get(const Map *map, const char *key)
{
    const MapEntry *entry = key ? find(map, key) : NULL;
    return entry ? entry->value : NULL;
}

bool map_has(const Map *map, const char *key)
{
    return key && find(map, key);
}

void map_put(Arena *arena, Map *map, const char *key, const void *value)
{
    MapEntry *entry = find(map, key);
    if (entry) {
        entry->value = (void *)value;
        return;
    }
    VEC_PUSH(arena, &map->entries, (MapEntry){key, (void *)value});
    size_t count = map->entries.count;
    if (count <= SCAN_LIMIT)
        return;
    size_t unplaced = count - 1;
    if (count * 2 > map->slot_count) {
        map->slot_count = map->slot_count ? map->slot_count * 4 : (size_t)SCAN_LIMIT * 8;
        map->slots = ARENA_ARRAY(arena, uint32_t, map->slot_count);
        unplaced = 0;
    }
    for (size_t i = unplaced; i < count; i++)
        *slot_for(map, map->entries.items[i].key) = (uint32_t)(i + 1);
}
