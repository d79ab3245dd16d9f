#include "render/state.h"

#include "resource/kind.h"
#include "resource/secrets.h"

/* A state does not say which cluster a Kubernetes object is in, so its address stands for its id.
 */
static const char *id_of(Arena *arena, const Kind *kind, const StateObject *object)
{
    return kind->api == API_KUBERNETES ? object->address
                                       : kind_id_in_state(arena, kind, object->attributes);
}

static void add_secrets(Arena *arena, const StateObject *object, Strings *secrets)
{
    if (json_array_size(object->sensitive_paths) == 0)
        return;
    SCRATCH_ARENA(scratch);
    Strings marked = {0};
    secrets_of_value(scratch, state_value(scratch, object), &marked);
    VEC_EACH(secret, &marked)
        VEC_PUSH(arena, secrets, text_copy(arena, *secret));
}

static void add_fields(Arena *arena, const StateObject *object, Owned *owned)
{
    for (const Field *row = owned->kind->fields; row && row->path; row++) {
        const json_t *items = row->in_state ? json_at(object->attributes, row->in_state) : NULL;
        for (size_t i = 0; i < json_array_size(items); i++) {
            const char *key = json_text_at(json_array_get(items, i), row->key);
            if (key)
                VEC_PUSH(arena, &owned->fields, text_format(arena, "%s.%s", row->path, key));
        }
    }
}

void render_state(Arena *arena, World *world, const TerraformState *state)
{
    size_t count = 0;
    const StateObject *objects = state_objects(state, &count);
    for (size_t i = 0; i < count; i++) {
        const Kind *kind = objects[i].is_data ? NULL : kind_named(objects[i].type);
        const char *id = kind ? id_of(arena, kind, &objects[i]) : NULL;
        if (!id)
            continue;
        Owned *owned = ARENA_NEW(arena, Owned);
        *owned = (Owned){.kind = kind,
                         .id = id,
                         .address = objects[i].address,
                         .attributes = objects[i].attributes};
        add_fields(arena, &objects[i], owned);
        add_secrets(arena, &objects[i], &owned->secrets);
        world_own(world, HOLDER_TERRAFORM, owned);
    }
}
