#include "resource/kinds/compute.h"

#include "resource/merge_patch.h"

void compute_create(Arena *arena, Change *change)
{
    json_t *body = json_clone(arena, change->wanted->body);
    json_put_text(body, "name", text_last_part(change->id, '/'));
    step_create(arena, change, change->entry,
                call_to(arena, change->wanted, "POST", id_collection(arena, change->id), "", body));
}

static void patch(Arena *arena, Change *change, Differences differences)
{
    step_update(arena, change, differences,
                call_to(arena, change->wanted, "PATCH", change->id, "",
                        merge_patch(arena, change, &differences, change->live)));
}

void compute_patch(Arena *arena, Change *change)
{
    Groups groups = groups_of(arena, change);
    VEC_EACH(group, &groups)
        patch(arena, change, group->differences);
    if (!groups.count)
        patch(arena, change, change->differences);
}

void compute_refers(Arena *arena, const Resource *resource, Strings *ids)
{
    refer_to(arena, resource, "network", "networks", ids);
    refer_to(arena, resource, "subnetwork", "subnetworks", ids);
}
