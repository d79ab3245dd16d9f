#include "resource/resource.h"

#include <string.h>

Resource *resource_new(Arena *arena, const Kind *kind, const char *address)
{
    Resource *resource = ARENA_NEW(arena, Resource);
    *resource = (Resource){.kind = kind, .address = address, .body = json_new_object(arena)};
    return resource;
}

Origin *resource_trace(Arena *arena, Resource *resource, Origin origin)
{
    Origin *kept = arena_copy(arena, &origin, sizeof origin);
    map_put(arena, &resource->origins, kept->path, kept);
    return kept;
}

Origin *resource_set(Arena *arena, Resource *resource, Origin origin, json_t *json)
{
    if (json)
        json_put(resource->body, origin.path, json);
    return resource_trace(arena, resource, origin);
}

Origin origin_of(const char *path, const char *input, const Value *value)
{
    Origin origin = {.path = path, .input = input, .value = value};
    if (value) {
        origin.range = value->range;
        origin.sensitive = value->has_sensitive;
        origin.unknown = value->unknown;
    }
    return origin;
}

bool field_within(const char *path, const char *outer)
{
    const char *rest = text_after(path, outer);
    return rest && (!*outer || !*rest || *rest == '.');
}

const Origin *resource_origin(const Resource *resource, const char *path)
{
    const Origin *above = map_get(&resource->origins, path);
    const Origin *below = NULL;
    if (above)
        return above;
    MAP_EACH(entry, &resource->origins) {
        const Origin *origin = entry->value;
        if (field_within(path, origin->path)) {
            if (!above || strlen(origin->path) > strlen(above->path))
                above = origin;
        } else if (field_within(origin->path, path)) {
            if (!below || (below->defaulted && !origin->defaulted))
                below = origin;
        }
    }
    return above ? above : below;
}

bool resource_is_sensitive(const Resource *resource, const char *path)
{
    MAP_EACH(entry, &resource->origins) {
        const Origin *origin = entry->value;
        if (origin->sensitive &&
            (field_within(path, origin->path) || field_within(origin->path, path)))
            return true;
    }
    return false;
}

const Unknown *resource_unknown(const Resource *resource)
{
    const Unknown *strongest = NULL;
    MAP_EACH(entry, &resource->origins) {
        const Unknown *why = ((const Origin *)entry->value)->unknown;
        if (why && (!strongest || why->cause > strongest->cause))
            strongest = why;
    }
    return strongest;
}

/* Where the name that follows `collection` starts. A name may itself be such a word. */
static const char *name_after(const char *id, const char *collection)
{
    const char *part = id ? strstr(id, "projects/") : NULL;
    for (part = part ? part : id; part;) {
        const char *rest = text_after(part, collection);
        if (rest && *rest == '/')
            return rest + 1;
        bool unnamed = text_starts(part, "global/");
        part = strchr(part, '/');
        if (part && !unnamed)
            part = strchr(part + 1, '/');
        part = part ? part + 1 : NULL;
    }
    return NULL;
}

/* A grant's id goes on after a space. */
static size_t name_length(const char *name)
{
    return strcspn(name, "/ ");
}

const char *id_part(Arena *arena, const char *id, const char *collection)
{
    const char *name = name_after(id, collection);
    return name ? text_copy_n(arena, name, name_length(name)) : NULL;
}

const char *id_through(Arena *arena, const char *id, const char *collection)
{
    const char *name = name_after(id, collection);
    return name ? text_copy_n(arena, id, (size_t)(name - id) + name_length(name)) : NULL;
}
