/*
 * maps.c: functions of maps and objects. Keys keep the place where they were written.
 */
#include "lang/functions/bodies.h"

static bool require_mapping(Call *call, size_t arg)
{
    const Type *type = call->args[arg]->type;
    if (type_is_mapping(type) || type->kind == TYPE_ANY)
        return true;
    call_wrong_type(call, arg, "a map or object");
    return false;
}

const Value *fn_keys(Call *call)
{
    const Value *map = call->args[0];
    const Type *type = map->type;
    if (!require_mapping(call, 0))
        return NULL;
    bool known = map->kind != VALUE_UNKNOWN;
    if (!known && type->kind != TYPE_OBJECT)
        return call_unknown(call, type->kind == TYPE_MAP ? &type_string_list : &type_any);
    size_t count = known ? map->count : type->count;
    const Value **keys = ARENA_ARRAY(call->arena, const Value *, count);
    for (size_t i = 0; i < count; i++) {
        keys[i] = value_string(call->arena, known ? map->keys[i] : type->members[i].name);
        if (known)
            keys[i] = value_at(call->arena, keys[i], value_entry(map, i).key_range);
    }
    if (type->kind == TYPE_OBJECT)
        return value_tuple(call->arena, keys, count);
    return value_list(call->arena, &type_string, keys, count);
}

const Value *fn_lookup(Call *call)
{
    const Value *map = call->args[0];
    const Value *key = call->args[1];
    const Value *fallback = call->count > 2 ? call->args[2] : NULL;
    if (!require_mapping(call, 0))
        return NULL;
    const Type *element = map->type->element;
    if (fallback && element && !(fallback = call_convert(call, 2, fallback, element)))
        return NULL;
    if (map->kind == VALUE_UNKNOWN || key->unknown) {
        const Unknown *why = map->kind == VALUE_UNKNOWN ? map->unknown : NULL;
        return value_unknown(call->arena, element ? element : &type_any,
                             unknown_stronger(why, key->unknown));
    }
    const Value *found = value_attribute(call->arena, map, key->text);
    if (found || fallback)
        return found ? found : fallback;
    return call_error(call, 1, "%s is not among the keys, and there is no default",
                      call_quote(call, 1));
}

const Value *fn_merge(Call *call)
{
    EntryVec entries = {0};
    const Type *shared = call->count ? call->args[0]->type : &type_any;
    bool unknown = false;
    bool untyped = false;
    for (size_t arg = 0; arg < call->count; arg++) {
        const Value *map = call->args[arg];
        /* After an untyped null, Terraform no longer minds an empty list. */
        untyped |= map->type->kind == TYPE_ANY;
        if (untyped && value_is_sequence(map) && !map->count)
            continue;
        if (!require_mapping(call, arg) || !call_spend_each(call, map->count, sizeof(ValueEntry)))
            return NULL;
        shared = type_equal(shared, map->type) ? shared : &type_any;
        unknown |= map->kind == VALUE_UNKNOWN;
        for (size_t i = 0; i < map->count; i++)
            VEC_PUSH(call->arena, &entries, value_entry(map, i));
    }
    if (unknown)
        return call_unknown(call, shared);
    if (shared->kind == TYPE_MAP)
        return value_map(call->arena, shared->element, entries.items, entries.count);
    return value_object(call->arena, entries.items, entries.count);
}

const Value *fn_transpose(Call *call)
{
    Arena *arena = call->arena;
    const Value *map = call->args[0];
    Map groups = {0};
    for (size_t i = 0; i < map->count; i++) {
        const Value *list = map->items[i];
        const Value *key = call_text(call, map->keys[i]);
        if (list->kind == VALUE_NULL)
            return call_error(call, 0, "no list may be null");
        if (!call_spend_each(call, list->count, sizeof(Value)))
            return NULL;
        for (size_t j = 0; j < list->count; j++) {
            const char *name = list->items[j]->text;
            if (!name)
                return call_error(call, 0, "no list may hold a null");
            if (!map_has(&groups, name))
                map_put(arena, &groups, name, ARENA_NEW(arena, ValueVec));
            ValueVec *group = map_get(&groups, name);
            VEC_PUSH(arena, group, key);
        }
    }
    EntryVec entries = {0};
    MAP_EACH(entry, &groups) {
        const ValueVec *group = entry->value;
        const Value *list = value_list(arena, &type_string, group->items, group->count);
        VEC_PUSH(arena, &entries, (ValueEntry){entry->key, list, call->range});
    }
    return value_map(arena, &type_string_list, entries.items, entries.count);
}

const Value *fn_values(Call *call)
{
    const Value *map = call->args[0];
    const Type *element = map->type->element;
    if (!require_mapping(call, 0))
        return NULL;
    if (map->kind == VALUE_UNKNOWN)
        return call_unknown(call, element ? type_list(call->arena, element) : &type_any);
    if (element)
        return value_list(call->arena, element, map->items, map->count);
    return value_tuple(call->arena, map->items, map->count);
}

const Value *fn_zipmap(Call *call)
{
    const Value *keys = call->args[0];
    const Value *values = call->args[1];
    const Type *type = values->type;
    if (type->kind != TYPE_LIST && type->kind != TYPE_TUPLE && type->kind != TYPE_ANY)
        return call_wrong_type(call, 1, "a list or tuple");
    if (keys->unknown || values->kind == VALUE_UNKNOWN)
        return call_unknown(call, type->element ? type_map(call->arena, type->element) : &type_any);
    if (keys->count != values->count)
        return call_error(call, WHOLE_CALL, "there are %zu keys but %zu values", keys->count,
                          values->count);
    ValueEntry *entries = ARENA_ARRAY(call->arena, ValueEntry, keys->count);
    for (size_t i = 0; i < keys->count; i++) {
        if (keys->items[i]->kind == VALUE_NULL)
            return call_error(call, 0, "element %zu is null, which cannot be a key", i);
        entries[i] = (ValueEntry){keys->items[i]->text, values->items[i], keys->items[i]->range};
    }
    if (type->element)
        return value_map(call->arena, type->element, entries, keys->count);
    return value_object(call->arena, entries, keys->count);
}
