/*
 * What cluster and pool steps have in common: locks, and waiting for the object to run.
 */
#include "resource/kinds/gke.h"

Request cluster_put(Arena *arena, const Resource *resource, json_t *update)
{
    return call_to(arena, resource, "PUT", id_through(arena, resource->id, "clusters"), "",
                   json_build(arena, "{sO}", "update", update));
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
    }
}

static Poll poll_running(Arena *arena, const Step *step, const Request *sent, const json_t *reply)
{
    const char *status = json_text_at(reply, "status");
    const char *noun = step->kind->noun;
    (void)sent;
    if (!reply)
        return (Poll){POLL_FAILED, .detail = text_format(arena, "the %s is gone", noun)};
    if (text_in(status, WORDS("RUNNING", "RECONCILING", "DEGRADED")))
        return (Poll){POLL_READY};
    const char *message = json_text_at(reply, "conditions.0.message");
    return (Poll){text_equal(status, "PROVISIONING") ? POLL_WAITING : POLL_FAILED,
                  .detail = text_format(arena, "the %s is in the state %s%s%s", noun,
                                        status ? status : "UNKNOWN", message ? ": " : "",
                                        message ? message : "")};
}

void gke_await(Arena *arena, Change *change, const Resource *target)
{
    const char *label =
        text_format(arena, "Checking that %s runs", text_last_part(target->id, '/'));
    step_add(arena, change, target, VERB_WAIT, label, (Request){0})->poll = poll_running;
}
