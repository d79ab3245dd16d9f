#include "render/state.h"

#include <string.h>

#include "resource/kinds.h"
#include "resource/secrets.h"

/* How a type's id is built where the provider's own is not it: each {name} is an attribute. */
static const struct {
    const char *type;
    const char *shape;
} id_shapes[] = {
    {"google_compute_router_nat",
     "projects/{project}/regions/{region}/routers/{router}/nats/{name}"},
    {"google_project_service", "projects/{project}/services/{service}"},
    {"google_project_service_identity", "projects/{project}/services/{service}/identity"},
    {"google_project_iam_member", "projects/{project} {role} {member}"},
    {"google_service_account_iam_member", "{service_account_id} {role} {member}"},
    {"google_gke_hub_scope_iam_member", "{scope_id} {role} {member}"},
};

/* NULL if the state lacks an attribute. */
static const char *fill_shape(Arena *arena, const char *shape, const json_t *attributes)
{
    Buf id = {.arena = arena};
    for (const char *open; (open = strchr(shape, '{')); shape = strchr(open, '}') + 1) {
        const char *part =
            json_text_at(attributes, text_copy_n(arena, open + 1, strcspn(open + 1, "}")));
        if (!part)
            return NULL;
        buf_add_n(&id, shape, (size_t)(open - shape));
        buf_add(&id, open > shape && open[-1] == '/' ? text_last_part(part, '/') : part);
    }
    const char *title = json_text_at(attributes, "condition.0.title");
    return text_format(arena, "%s%s%s%s", buf_text(&id), shape, title ? " " : "",
                       title ? title : "");
}

static const char *id_of(Arena *arena, const StateObject *object)
{
    if (text_starts(object->type, "kubernetes_"))
        return object->address;
    for (size_t i = 0; i < COUNT_OF(id_shapes); i++)
        if (text_equal(id_shapes[i].type, object->type))
            return fill_shape(arena, id_shapes[i].shape, object->attributes);
    return state_string(object, "id");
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

void render_state(Arena *arena, World *world, const TerraformState *state)
{
    size_t count = 0;
    const StateObject *objects = state_objects(state, &count);
    for (size_t i = 0; i < count; i++) {
        const Kind *kind = objects[i].is_data ? NULL : kind_named(objects[i].type);
        const char *id = kind ? id_of(arena, &objects[i]) : NULL;
        if (!id)
            continue;
        Owned *owned = ARENA_NEW(arena, Owned);
        *owned = (Owned){.kind = kind, .id = id, .address = objects[i].address};
        add_secrets(arena, &objects[i], &owned->secrets);
        world_own(world, HOLDER_TERRAFORM, owned);
    }
}
