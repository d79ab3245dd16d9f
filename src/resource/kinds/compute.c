#include "resource/kinds/compute.h"

#include <string.h>

#include "resource/compare.h"

void compute_create(Arena *arena, Change *change)
{
    json_t *body = json_clone(arena, change->wanted->body);
    json_put_text(body, "name", text_last_part(change->id, '/'));
    step_create(arena, change, change->entry,
                call_to(arena, change->wanted, "POST", id_collection(arena, change->id), "", body));
}

json_t *compute_members(Arena *arena, const Kind *kind, const Differences *differences,
                        const json_t *live)
{
    json_t *after = differences_apply(arena, kind, differences, live);
    json_t *members = json_new_object(arena);
    VEC_EACH(difference, differences) {
        const char *name = text_copy_n(arena, difference->path, strcspn(difference->path, "."));
        json_t *value = json_at(after, name);
        if (!value && json_is_array(json_at(live, name)))
            value = json_new_array(arena);
        else if (!value && json_is_string(json_at(live, name)))
            value = json_new_text(arena, "");
        json_object_set(members, name, value ? value : json_null());
    }
    return members;
}

void compute_patch(Arena *arena, Change *change)
{
    step_update(arena, change, change->differences,
                call_to(arena, change->wanted, "PATCH", change->id, "",
                        compute_members(arena, change->kind, &change->differences, change->live)));
}

void compute_refers(Arena *arena, const Resource *resource, Strings *ids)
{
    refer_to(arena, resource, "network", "networks", ids);
    refer_to(arena, resource, "subnetwork", "subnetworks", ids);
}
