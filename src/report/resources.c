#include "report/resources.h"

#include <string.h>

#include "render/encode.h"
#include "resource/kind.h"

static const char HIDDEN[] = "(sensitive value)";

static void hide(Arena *arena, json_t *body, const char *path)
{
    if (json_at(body, path))
        encode_put(arena, body, path, json_new_text(arena, HIDDEN));
}

/* A map with one sensitive value has a sensitive origin itself, so its keys are hidden too. */
static json_t *without_secrets(Arena *arena, const Resource *resource)
{
    json_t *body = json_clone(arena, resource->body);
    MAP_EACH(entry, &resource->origins) {
        const Origin *origin = entry->value;
        if (origin->sensitive)
            hide(arena, body, origin->path);
    }
    for (const Field *field = resource->kind->fields; field && field->path; field++)
        if (field->flags & FIELD_SECRET)
            hide(arena, body, field->path);
    return body;
}

/* The outermost fields that are unknown, in whole or in part. */
static Strings unknown_fields(Arena *arena, const Resource *resource)
{
    Strings paths = {0};
    MAP_EACH(entry, &resource->origins) {
        const Origin *origin = entry->value;
        bool inside = false;
        for (const char *dot = origin->unknown ? strchr(origin->path, '.') : NULL; dot;
             dot = strchr(dot + 1, '.')) {
            const Origin *outer = map_get(
                &resource->origins, text_copy_n(arena, origin->path, (size_t)(dot - origin->path)));
            inside |= outer && outer->unknown;
        }
        if (origin->unknown && !inside)
            VEC_PUSH(arena, &paths, origin->path);
    }
    return paths;
}

json_t *resources_json(Arena *arena, const Resources *resources, bool reveal)
{
    json_t *document = json_new_object(arena);
    json_t *list = json_array_at(document, "resources");
    VEC_EACH(each, resources) {
        const Resource *resource = *each;
        Strings unknown = unknown_fields(arena, resource);
        bool secret_id = resource->id && !reveal && resource_is_sensitive(resource, "id");
        json_array_append(
            list, json_build(arena, "{sO ss sO sO sO}", "address",
                             json_new_text(arena, resource->address), "type", resource->kind->type,
                             "id", json_new_text(arena, secret_id ? HIDDEN : resource->id), "body",
                             reveal ? resource->body : without_secrets(arena, resource), "unknown",
                             json_new_strings(arena, &unknown)));
    }
    return document;
}
