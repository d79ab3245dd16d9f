#include "emulator/server/control.h"

#include "base/clock.h"
#include "emulator/core/job.h"
#include "emulator/gke/gke.h"
#include "emulator/server/faults.h"
#include "emulator/server/world.h"

/* The body, which must be an object; else NULL, with an error. */
static json_t *given(Call *call)
{
    json_t *body =
        json_parse(call->arena, call->content.length ? call->content : bytes_of("{}"), NULL);
    return json_is_object(body) ? body : call_fail(call, PROBLEM_INVALID, "Send a JSON object.");
}

static json_t *nothing(const Call *call)
{
    return json_new_object(call->arena);
}

/* Replies with a document just as it is, be it an array or hold the emulator's notes. */
static json_t *whole(Call *call, json_t *document)
{
    call->reply = document;
    return NULL;
}

static json_t *add_to_world(Call *call)
{
    json_t *body = given(call);
    return body && world_add(call, body) ? nothing(call) : NULL;
}

static json_t *get_requests(Call *call)
{
    return whole(call, call->cloud->log);
}

static json_t *clear_requests(Call *call)
{
    json_array_clear(call->cloud->log);
    return nothing(call);
}

static json_t *get_objects(Call *call)
{
    return whole(call, store_search(call->arena, call->cloud, NULL));
}

static json_t *touch_object(Call *call)
{
    const char *name = text_after(call->name, "objects/");
    json_t *object = store_get(call->cloud, name);
    json_t *body = given(call);

    if (!body)
        return NULL;
    if (text_equal(call->method, "PUT")) {
        store_put(call->cloud, name, body);
        return whole(call, body);
    }
    if (!object)
        return call_fail(call, PROBLEM_NOT_FOUND, "There is no object %s.", name);
    if (text_equal(call->method, "DELETE")) {
        store_remove(call->cloud, name);
        return nothing(call);
    }
    tree_patch(object, body);
    return whole(call, object);
}

static json_t *get_state(Call *call)
{
    return whole(call, call->cloud->state);
}

static json_t *put_state(Call *call)
{
    if (!cloud_restore(call->cloud, given(call)))
        return call_fail(call, PROBLEM_INVALID, "That is not a state of this emulator.");
    return nothing(call);
}

static json_t *start_operation(Call *call)
{
    const json_t *body = given(call);
    const char *target = json_text_at(body, "target");
    if (!store_get(call->cloud, target) || !name_part(call->arena, target, "clusters") ||
        !name_part(call->arena, target, "locations") || !text_starts(target, "projects/"))
        return call_fail(call, PROBLEM_NOT_FOUND,
                         "The target is not a cluster or pool that exists.");

    Job job = job_new(call, JOB_GKE, tree_text_or(body, "type", "UPGRADE_MASTER"), target, 0);
    json_t *running = NULL;
    json_t *operation = gke_operation_start(call, &job, &running);
    json_put_int(running, "end", clock_now() + (json_int_at(body, "ms") & INT32_MAX));
    json_put_bool(running, "stalled", !json_at(body, "ms"));
    return operation;
}

static json_t *add_fault(Call *call)
{
    json_t *body = given(call);
    return body && fault_add(call, body) ? nothing(call) : NULL;
}

static json_t *get_faults(Call *call)
{
    return whole(call, call->cloud->faults);
}

static json_t *clear_faults(Call *call)
{
    json_array_clear(call->cloud->faults);
    json_object_clear(call->cloud->next_job_fault);
    return nothing(call);
}

static json_t *get_held(Call *call)
{
    return json_build(call->arena, "{s:i,s:i}", "requests", (int)call->cloud->held_requests,
                      "operations", (int)jobs_stalled(call->cloud));
}

static json_t *release(Call *call)
{
    const json_t *body = given(call);
    if (!body)
        return NULL;
    call->cloud->releasing = true;
    call->cloud->dropping = json_true_at(body, "drop");
    jobs_release(call->cloud);
    return nothing(call);
}

static const Route routes[] = {
    {"POST", "world", add_to_world},
    {"GET", "requests", get_requests},
    {"DELETE", "requests", clear_requests},
    {"GET", "objects", get_objects},
    {"GET", "objects/**", touch_object},
    {"PUT", "objects/**", touch_object},
    {"PATCH", "objects/**", touch_object},
    {"DELETE", "objects/**", touch_object},
    {"GET", "state", get_state},
    {"PUT", "state", put_state},
    {"POST", "operations", start_operation},
    {"POST", "faults", add_fault},
    {"GET", "faults", get_faults},
    {"DELETE", "faults", clear_faults},
    {"GET", "held", get_held},
    {"POST", "release", release},
    {0},
};

const Service control_service = {NULL, WORDS("/_emulator/"), routes, DIALECT_COMPUTE, .open = true};
