/*
 * The calls that change a running node pool.
 */
#include "resource/compare.h"
#include "resource/kinds/gke.h"

/* Machine and disk changes share a request, so that the nodes roll once. */
static json_t *machine_members(Arena *arena, const Group *group, const json_t *after)
{
    const Differences *changed = &group->differences;
    json_t *body = json_new_object(arena);
    if (differences_find(changed, "config.machineType"))
        json_put(body, "machineType", json_at(after, "config.machineType"));
    if (differences_find(changed, "config.diskType"))
        json_put(body, "diskType", json_at(after, "config.diskType"));
    if (differences_find(changed, "config.diskSizeGb"))
        json_put_text(
            body, "diskSizeGb",
            text_format(arena, "%lld", (long long)json_int_at(after, "config.diskSizeGb")));
    if (differences_find(changed, "config.storagePools"))
        json_put(body, "storagePools", json_at(after, "config.storagePools"));
    VEC_EACH(difference, changed)
        if (field_within(difference->path, "config.bootDisk"))
            json_put(body, text_after(difference->path, "config."), difference->after);
    return body;
}

static json_t *value_of(Arena *arena, const Change *change, const Group *group, json_t *after)
{
    const Field *field = group->field;
    if (field->flags & FIELD_MAP) { /* GKE refuses to be sent the keys that it added */
        json_t *wanted = json_at(change->wanted->body, field->path);
        json_t *map = json_clone(arena, group_value(arena, group, after));
        const char *key;
        json_t *value;
        void *next;
        json_object_foreach_safe(map, next, key, value)
            if (field->server_key && field->server_key(key) && !json_object_get(wanted, key))
                json_object_del(map, key);
        return map;
    }
    if (text_equal(field->path, "autoscaling") && !json_true_at(after, "autoscaling.enabled"))
        return json_new_object(arena);
    if (text_equal(json_text_at(after, "upgradeSettings.strategy"), "BLUE_GREEN")) {
        json_remove(after, "upgradeSettings.maxSurge");
        json_remove(after, "upgradeSettings.maxUnavailable");
    } else {
        json_remove(after, "upgradeSettings.blueGreenSettings");
    }
    return group_value(arena, group, after);
}

static Request request_for(Arena *arena, const Change *change, const Group *group, json_t *after)
{
    const char *update = group->field->update;
    const Resource *pool = change->wanted;
    json_t *value = value_of(arena, change, group, after);
    if (text_starts(update, "desired"))
        return cluster_put(arena, pool,
                           json_build(arena, "{sOss}", update, value, "desiredNodePoolId",
                                      text_last_part(change->id, '/')));
    if (*update == ':')
        return call_to(arena, pool, "POST", change->id, update,
                       json_build(arena, "{sO}", group->field->path, value));

    json_t *body = json_new_object(arena);
    if (text_equal(update, "machineType"))
        body = machine_members(arena, group, after);
    else
        json_put(body, update, value);
    return call_to(arena, pool, "PUT", change->id, "", body);
}

/* A request restates the rest of its block, so it is built from the pool as it is by then. */
static Request build_request(Arena *arena, const Step *step, const json_t *live)
{
    if (!live)
        return step->request;
    Group group = step_group(arena, step);
    json_t *after = differences_apply(arena, step->kind, &step->differences, live);
    return request_for(arena, step->change, &group, after);
}

void node_pool_update(Arena *arena, Change *change)
{
    json_t *after = differences_apply(arena, change->kind, &change->differences, change->live);
    Groups groups = groups_of(arena, change);
    VEC_EACH(group, &groups)
        step_update(arena, change, group->differences, request_for(arena, change, group, after))
            ->build = build_request;
    gke_lock_steps(arena, change);
}
