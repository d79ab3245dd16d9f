/*
 * What cluster and pool steps have in common: locks, and what counts as healthy.
 */
#include "resource/kinds/gke.h"

#include "resource/compare.h"
#include "resource/kinds.h"

Request cluster_put(Arena *arena, const Resource *resource, json_t *update)
{
    return call_to(arena, resource, "PUT", id_through(arena, resource->id, "clusters"), "",
                   json_build(arena, "{sO}", "update", update));
}

bool gke_healthy(const json_t *live)
{
    return text_in(json_text_at(live, "status"), WORDS("RUNNING", "RECONCILING"));
}

bool gke_works(const json_t *live)
{
    return gke_healthy(live) ||
           text_in(json_text_at(live, "status"), WORDS("RUNNING_WITH_ERROR", "DEGRADED"));
}

static Poll health_of(Arena *arena, const Kind *kind, const char *id, const json_t *live)
{
    const char *title = text_format(arena, "the %s %s", kind->noun, text_last_part(id, '/'));
    if (!live)
        return (Poll){POLL_FAILED, .detail = text_format(arena, "%s is gone", title)};
    if (gke_healthy(live))
        return (Poll){POLL_READY};
    const char *status = json_text_at(live, "status");
    const char *message = json_text_at(live, "conditions.0.message");
    message = message ? message : json_text_at(live, "statusMessage");
    return (Poll){text_equal(status, "PROVISIONING") ? POLL_WAITING : POLL_FAILED,
                  .detail = text_format(arena, "%s is in the state %s%s%s", title,
                                        status ? status : "UNKNOWN", message ? ": " : "",
                                        message ? message : "")};
}

Poll gke_reading_health(Arena *arena, const Resource *object, Reading reading)
{
    if (reading.state != READ_REFUSED)
        return health_of(arena, object->kind, object->id, reading.body);
    return (Poll){POLL_FAILED, .detail = text_format(
                                   arena, "the %s %s could not be read: %s", object->kind->noun,
                                   text_last_part(object->id, '/'), reading.problem)};
}

/* The first pool of the cluster that has a fault, and had none in `before`, which may be NULL. */
static Poll new_pool_fault(Arena *arena, const json_t *cluster, const json_t *before)
{
    const json_t *pools = json_at(cluster, "nodePools");
    for (size_t i = 0; i < json_array_size(pools); i++) {
        const json_t *pool = json_array_get(pools, i);
        const char *name = json_text_at(pool, "name");
        if (name && text_ends(json_text_at(pool, "status"), "ERROR") &&
            (!before || gke_healthy(json_find(json_at(before, "nodePools"), "name", name))))
            return health_of(arena, &node_pool_kind, name, pool);
    }
    return (Poll){POLL_READY};
}

/* The health of the step's object, and of the pools that a cluster's step made or disrupted. */
static Poll poll_health(Arena *arena, const Step *step, const Request *sent, const json_t *reply)
{
    (void)sent;
    Poll poll = health_of(arena, step->kind, step->id, reply);
    if (poll.state != POLL_READY || step->verb == VERB_WAIT)
        return poll;
    return new_pool_fault(arena, reply, step->verb == VERB_CREATE ? NULL : step->change->live);
}

/* An operation can end without an error, and leave what it made or disrupted unhealthy. */
static bool must_end_healthy(const Step *step)
{
    return step->verb == VERB_CREATE ||
           (step->verb == VERB_UPDATE && gke_healthy(step->change->live) &&
            differences_impact(&step->differences) > IMPACT_IN_PLACE);
}

/* A cluster-level write runs alone; writes to different pools may overlap. */
void gke_lock_steps(Arena *arena, Change *change)
{
    VEC_EACH(item, &change->steps) {
        Step *step = *item;
        if (step->lock || !step->request.method)
            continue;
        step->lock = id_through(arena, step->id, "clusters");
        step->shared = id_part(arena, step->request.path, "nodePools") ||
                       text_ends(step->request.path, "/nodePools");
        if (step->shared || step->verb == VERB_UPDATE)
            step->permission = "container.clusters.update";
        if (!step->poll && must_end_healthy(step))
            step->poll = poll_health;
    }
}

void gke_await(Arena *arena, Change *change, const Resource *target)
{
    const char *label =
        text_format(arena, "Checking that %s runs", text_last_part(target->id, '/'));
    step_add(arena, change, target, VERB_WAIT, label, (Request){0})->poll = poll_health;
}

Poll cluster_takes_over(Arena *arena, World *world, const Successor *successor)
{
    const Resource *cluster = successor->object;
    Reading reading = world_read(world, call_locate(arena, cluster));
    Poll poll = gke_reading_health(arena, cluster, reading);
    return poll.state == POLL_READY ? new_pool_fault(arena, reading.body, NULL) : poll;
}
