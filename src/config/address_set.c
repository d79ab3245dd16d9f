#include "config/address_set.h"

#include "base/text.h"
#include "config/address.h"

static const char *step_text(Arena *arena, AddressStep step, bool with_key)
{
    return text_copy_n(arena, step.name, step.name_length + (with_key ? step.key_length : 0));
}

void address_set_add(Arena *arena, AddressSet *set, const char *address, const void *value)
{
    while (*address) {
        AddressStep step = address_step(address);
        const char *text = step_text(arena, step, !text_starts(step.key, "[*]"));
        if (!map_has(&set->steps, text))
            map_put(arena, &set->steps, text, ARENA_NEW(arena, AddressSet));
        set = map_get(&set->steps, text);
        address = step.rest;
    }
    if (!set->value)
        set->value = value;
}

const void *address_set_find(Arena *arena, const AddressSet *set, const char *inner)
{
    if (!set || set->value || !set->steps.entries.count || !*inner)
        return set ? set->value : NULL;
    AddressStep step = address_step(inner);
    const void *found =
        address_set_find(arena, map_get(&set->steps, step_text(arena, step, false)), step.rest);
    if (found || !step.key)
        return found;
    return address_set_find(arena, map_get(&set->steps, step_text(arena, step, true)), step.rest);
}
