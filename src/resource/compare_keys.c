/*
 * Maps, and lists of named items. Others may add to them, so the record lists each key that the
 * files set, and only those are ever removed. Without a record, all of it is compared.
 */
#include <string.h>

#include "base/codec.h"
#include "resource/comparison.h"
#include "resource/same.h"

bool field_has_keys(const Field *field)
{
    return field->key || (field->flags & (FIELD_MAP | FIELD_SHARED_MAP));
}

/* Text in a map is the user's own, so it is compared to the letter. */
bool same_entry(const Field *field, const json_t *wanted, const json_t *live)
{
    return json_is_object(wanted) && live ? same_value(wanted, live, field->exact)
                                          : wanted == live || json_equal(wanted, live);
}

static const char *key_path(const Comparison *comparison, const Field *field, const char *key)
{
    return text_format(comparison->arena, "%s.%s", field->path, key);
}

/* How the record lists a key that is sensitive. */
static const char *hidden_key_path(const Comparison *comparison, const Field *field,
                                   const char *key)
{
    return text_format(comparison->arena, "%s.#%.8s", field->path,
                       sha256_hex(comparison->arena, bytes_of(key)));
}

static bool keys_are_sensitive(const Comparison *comparison, const Field *field)
{
    const Resource *wanted = comparison->change->wanted;
    const Origin *map = map_get(&wanted->origins, field->path);
    if (field->key)
        return resource_is_sensitive(wanted, field->path);
    return (field->flags & FIELD_MAP) && map && map->value && map->value->sensitive;
}

static void record_key(Comparison *comparison, const Field *field, const char *key, bool hidden)
{
    const char *path = (hidden ? hidden_key_path : key_path)(comparison, field, key);
    if (map_has(&comparison->visited, path))
        return;
    map_put(comparison->arena, &comparison->visited, path, path);
    VEC_PUSH(comparison->arena, &comparison->change->fields, path);
}

typedef enum KeyOwner { KEY_OURS, KEY_OTHERS, KEY_EXPECTED } KeyOwner;

/* Whose a live key is that the files do not have. */
static KeyOwner owner_of(const Comparison *comparison, const Field *field, const char *key)
{
    if (map_has(&comparison->recorded, key_path(comparison, field, key)))
        return KEY_OURS;
    if (field->flags & FIELD_SHARED_MAP)
        return KEY_EXPECTED;
    if (map_has(&comparison->recorded, hidden_key_path(comparison, field, key)))
        return KEY_OURS;
    if (field->server_key && field->server_key(key))
        return KEY_EXPECTED;
    return comparison->change->owned ? KEY_OTHERS : KEY_OURS;
}

static bool compare_entry(Comparison *comparison, const Field *field, const char *key,
                          json_t *wanted)
{
    Change *change = comparison->change;
    const char *path = key_path(comparison, field, key);
    json_t *live = json_object_get(json_at(change->live, field->path), key);
    if (!change->live || same_entry(field, wanted, live) || comparison_skips(comparison, path))
        return false;
    Difference *difference = change_add(comparison->arena, change, path, live, wanted);
    difference->key = path + strlen(field->path) + 1;
    difference->removed = !wanted;
    return true;
}

static void compare_map(Comparison *comparison, const Field *field, json_t *wanted)
{
    bool hidden = keys_are_sensitive(comparison, field);
    const char *key;
    json_t *value;
    json_object_foreach(wanted, key, value) {
        if (json_is_null(value))
            continue;
        record_key(comparison, field, key, hidden);
        compare_entry(comparison, field, key, value);
    }
    json_object_foreach(json_at(comparison->change->live, field->path), key, value) {
        const json_t *given = json_object_get(wanted, key);
        if (given && !json_is_null(given))
            continue;
        KeyOwner owner = owner_of(comparison, field, key);
        if (owner != KEY_EXPECTED && compare_entry(comparison, field, key, NULL) &&
            owner == KEY_OTHERS)
            change_leave_last(comparison->arena, comparison->change, LEFT_SET_ELSEWHERE);
    }
}

/* A list is sent whole, so the difference carries the items of others on both sides. */
static void compare_list(Comparison *comparison, const Field *field, json_t *wanted)
{
    Arena *arena = comparison->arena;
    Change *change = comparison->change;
    bool hidden = keys_are_sensitive(comparison, field);
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        const char *key = json_text_at(json_array_get(wanted, i), field->key);
        if (key)
            record_key(comparison, field, key, hidden);
    }

    const json_t *live = json_at(change->live, field->path);
    json_t *before = json_new_array(arena);
    json_t *others = json_new_array(arena);
    for (size_t i = 0; i < json_array_size(live); i++) {
        json_t *item = json_array_get(live, i);
        const char *key = json_text_at(item, field->key);
        KeyOwner owner = !key || json_find(wanted, field->key, key)
                             ? KEY_OURS
                             : owner_of(comparison, field, key);
        if (owner != KEY_EXPECTED)
            json_array_append(before, item);
        if (owner == KEY_OTHERS)
            json_array_append(others, item);
    }
    json_t *after = wanted ? json_clone(arena, wanted) : json_new_array(arena);
    json_array_extend(after, others);
    if (change->live && !same_value(after, before, field->exact))
        change_add(arena, change, field->path, before, after)->removed = !wanted;
    if (json_array_size(others)) {
        change_add(arena, change, field->path, others, NULL);
        change_leave_last(arena, change, LEFT_SET_ELSEWHERE);
    }
}

void compare_keys(Comparison *comparison, const Field *field, json_t *wanted)
{
    map_put(comparison->arena, &comparison->visited, field->path, field->path);
    if (field->key)
        compare_list(comparison, field, wanted);
    else
        compare_map(comparison, field, wanted);
}
