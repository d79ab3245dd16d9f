#include "resource/secrets.h"

#include <string.h>

#include "base/codec.h"

/* Anything shorter would blank out parts of ordinary words. */
enum { SHORTEST_SECRET = 4 };

static void add(Arena *arena, const char *text, Strings *secrets)
{
    if (text && strlen(text) >= SHORTEST_SECRET)
        VEC_PUSH(arena, secrets, text);
}

static void add_strings(Arena *arena, json_t *json, Strings *secrets)
{
    const char *key = NULL;
    json_t *member = NULL;
    Bytes decoded = {0};
    add(arena, json_string_value(json), secrets);
    if (json_is_string(json) && base64_decode(arena, json_string_value(json), &decoded))
        add(arena, decoded.data, secrets);
    for (size_t i = 0; i < json_array_size(json); i++)
        add_strings(arena, json_array_get(json, i), secrets);
    json_object_foreach(json, key, member)
        add_strings(arena, member, secrets);
}

static void add_marked(Arena *arena, const Value *value, bool marked, Strings *secrets)
{
    marked |= value->sensitive;
    if (marked)
        add(arena, value->text, secrets);
    for (size_t i = 0; (marked || value->has_sensitive) && i < value->count; i++)
        add_marked(arena, value->items[i], marked, secrets);
}

void secrets_collect(Arena *arena, const Resource *resource, Strings *secrets)
{
    if (!resource)
        return;
    MAP_EACH(entry, &resource->origins) {
        const Origin *origin = entry->value;
        if (origin->sensitive)
            add_strings(arena, json_at(resource->body, origin->path), secrets);
        if (origin->value)
            add_marked(arena, origin->value, false, secrets);
    }
    for (const Field *field = resource->kind->fields; field && field->path; field++)
        if (field->flags & FIELD_SECRET)
            add_strings(arena, json_at(resource->body, field->path), secrets);
}

void secrets_of_value(Arena *arena, const Value *value, Strings *secrets)
{
    add_marked(arena, value, false, secrets);
}

void secrets_of_change(Arena *arena, const Change *change, Strings *secrets)
{
    for (; change; change = change->parent) {
        secrets_collect(arena, change->written, secrets);
        VEC_EACH(secret, &change->old_secrets)
            VEC_PUSH(arena, secrets, *secret);
    }
}

/* As `json_at`, but the last part may be a key of a map, with dots in it. */
static json_t *value_at_path(const Kind *kind, const json_t *body, const char *path)
{
    const Field *field = field_find(kind->fields, path);
    const char *key = field ? text_after(text_after(path, field->path), ".") : NULL;
    json_t *entry = key ? json_object_get(json_at(body, field->path), key) : NULL;
    return entry ? entry : json_at(body, path);
}

/* The keys of a sensitive map are secret too, so a path below another must not be recorded. */
static bool lies_in_sensitive(Arena *arena, const Resource *resource, const char *path)
{
    for (const char *dot = path; (dot = strchr(dot + 1, '.'));) {
        const Origin *outer =
            map_get(&resource->origins, text_copy_n(arena, path, (size_t)(dot - path)));
        if (outer && outer->sensitive)
            return true;
    }
    return false;
}

/* Of the fields that a plan compares, and that are not secret in any case. */
static void add_sensitive_paths(Arena *arena, const Resource *resource, Strings *paths)
{
    MAP_EACH(entry, &resource->origins) {
        const Origin *origin = entry->value;
        const Field *field =
            origin->sensitive ? field_find(resource->kind->fields, origin->path) : NULL;
        if (field && !(field->flags & (FIELD_SECRET | FIELD_CREATE_ONLY)) &&
            !lies_in_sensitive(arena, resource, origin->path))
            VEC_PUSH(arena, paths, origin->path);
    }
}

Strings secrets_paths_to_record(Arena *arena, const Change *change)
{
    Strings paths = {0};
    add_sensitive_paths(arena, change->wanted, &paths);
    for (size_t i = 0; change->owned && i < change->owned->sensitive.count; i++) {
        const char *path = change->owned->sensitive.items[i];
        json_t *live = value_at_path(change->kind, change->live, path);
        if (live && !json_equal(live, value_at_path(change->kind, change->wanted->body, path)) &&
            !resource_is_sensitive(change->wanted, path))
            VEC_PUSH(arena, &paths, path);
    }
    strings_sort(&paths);
    return paths;
}

static bool holds_one_of(Arena *arena, json_t *json, const Strings *secrets)
{
    Strings texts = {0};
    if (secrets->count)
        add_strings(arena, json, &texts);
    VEC_EACH(text, &texts)
        VEC_EACH(secret, secrets)
            if (text_contains(*text, *secret))
                return true;
    return false;
}

static void mark_old(Arena *arena, const Change *change, const Owned *in_state,
                     Difference *difference)
{
    if (!difference->before)
        return;
    if (in_state && holds_one_of(arena, difference->before, &in_state->secrets))
        difference->sensitive = true;
    for (size_t i = 0; change->owned && i < change->owned->sensitive.count; i++) {
        const char *path = change->owned->sensitive.items[i];
        bool inside = field_within(difference->path, path);
        difference->sensitive |= inside || field_within(path, difference->path);
        difference->key_was_sensitive |=
            inside && difference->key && !difference->after && !text_equal(path, difference->path);
    }
}

/* What the files still have there is either public, or a secret that they tell of themselves. */
static void add_old_strings(Arena *arena, Change *change, const char *path)
{
    Strings live = {0};
    Strings wanted = {0};
    Map kept = {0};
    add_strings(arena, value_at_path(change->kind, change->live, path), &live);
    add_strings(arena, value_at_path(change->kind, change->wanted->body, path), &wanted);
    VEC_EACH(text, &wanted)
        map_put(arena, &kept, *text, NULL);
    VEC_EACH(text, &live)
        if (!map_has(&kept, *text))
            VEC_PUSH(arena, &change->old_secrets, *text);
}

void secrets_mark_old(Arena *arena, Change *change, const Owned *in_state)
{
    Strings paths = {0};
    add_sensitive_paths(arena, change->wanted, &paths);
    for (size_t i = 0; change->owned && i < change->owned->sensitive.count; i++)
        VEC_PUSH(arena, &paths, change->owned->sensitive.items[i]);
    VEC_EACH(path, &paths)
        add_old_strings(arena, change, *path);
    for (size_t i = 0; in_state && i < in_state->secrets.count; i++)
        VEC_PUSH(arena, &change->old_secrets, in_state->secrets.items[i]);

    VEC_EACH(difference, &change->differences)
        mark_old(arena, change, in_state, difference);
    VEC_EACH(left, &change->left)
        mark_old(arena, change, in_state, &left->difference);
    VEC_EACH(notice, &change->notices)
        notice->detail = secrets_hide(arena, &change->old_secrets, notice->detail);
}

const char *secrets_hide(Arena *arena, const Strings *secrets, const char *text)
{
    VEC_EACH(secret, secrets)
        if (text_contains(text, *secret))
            text = text_replace(arena, text, *secret, "(sensitive)");
    return text;
}
