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

const char *secrets_hide(Arena *arena, const Strings *secrets, const char *text)
{
    VEC_EACH(secret, secrets)
        if (text_contains(text, *secret))
            text = text_replace(arena, text, *secret, "(sensitive)");
    return text;
}
