#include "resource/owned.h"

#include "resource/kind.h"

static const struct {
    const char *name;
    size_t offset;
} switches[] = {
    {"deletion_protection", offsetof(Owned, deletion_protection)},
    {"abandon", offsetof(Owned, abandon)},
    {"creating", offsetof(Owned, creating)},
    {"accepted", offsetof(Owned, accepted)},
    {"displaced", offsetof(Owned, displaced)},
    {"plain", offsetof(Owned, plain)},
    {"temporary", offsetof(Owned, temporary)},
};

json_t *owned_to_json(Arena *arena, const Owned *owned)
{
    json_t *json = json_new_object(arena);
    json_put_text(json, "address", owned->address);
    json_put_text(json, "type", owned->kind->type);
    json_put_text(json, "id", owned->id);
    json_put_text(json, "api_version", owned->version);
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (*(const bool *)((const char *)owned + switches[i].offset))
            json_put_bool(json, switches[i].name, true);
    json_put_text(json, "begun", owned->begun);
    if (owned->fields.count)
        json_put(json, "fields", json_new_strings(arena, &owned->fields));
    if (owned->sensitive.count)
        json_put(json, "sensitive", json_new_strings(arena, &owned->sensitive));
    json_put(json, "memo", owned->memo);
    return json;
}

static bool strings_equal(const Strings *a, const Strings *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (!text_equal(a->items[i], b->items[i]))
            return false;
    return a->count == b->count;
}

bool owned_equal(const Owned *a, const Owned *b)
{
    SCRATCH_ARENA(scratch);
    Owned short_a = *a;
    Owned short_b = *b;
    short_a.fields = short_b.fields = (Strings){0}; /* they are many, and quicker to compare here */
    return strings_equal(&a->fields, &b->fields) &&
           json_equal(owned_to_json(scratch, &short_a), owned_to_json(scratch, &short_b));
}

static const char *fault_in(const Owned *owned, const json_t *json)
{
    const json_t *fields = json_at(json, "fields");
    if (!owned->kind)
        return "its type is not one that this release knows";
    if (!owned->address || !kind_accepts(owned->kind, owned->id))
        return "its address or id is missing or malformed";
    if (json_at(json, "api_version") && !text_in(owned->version, WORDS("v1", "v1beta1")))
        return "its API version is not one that this release knows";
    if (fields && (!json_is_array(fields) || json_array_size(fields) != owned->fields.count))
        return "its fields are not a list of names";
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        const json_t *value = json_at(json, switches[i].name);
        if (value && !json_is_boolean(value))
            return "one of its switches is neither true nor false";
    }
    return NULL;
}

const Owned *owned_from_json(Arena *arena, const json_t *json, const char **problem)
{
    Owned *owned = ARENA_NEW(arena, Owned);
    *owned = (Owned){
        .kind = kind_named(json_text_at(json, "type")),
        .id = text_copy(arena, json_text_at(json, "id")),
        .address = text_copy(arena, json_text_at(json, "address")),
        .version = text_copy(arena, json_text_at(json, "api_version")),
        .begun = text_copy(arena, json_text_at(json, "begun")),
        .fields = json_strings_at(arena, json, "fields"),
        .sensitive = json_strings_at(arena, json, "sensitive"),
        .memo = json_clone(arena, json_at(json, "memo")),
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        *(bool *)((char *)owned + switches[i].offset) = json_true_at(json, switches[i].name);
    const char *fault = fault_in(owned, json);
    if (fault && problem)
        *problem = fault;
    return fault ? NULL : owned;
}

Resource *owned_resource(Arena *arena, const Owned *owned)
{
    Resource *resource = resource_new(arena, owned->kind, owned->address);
    resource->id = owned->id;
    resource->version = owned->version;
    return resource;
}
