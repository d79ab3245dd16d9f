#include "emulator/compute/kind.h"

#include "base/clock.h"
#include "base/random.h"

/* Google's `wait` is best effort, so one that returns sooner than its two minutes is true to it. */
enum { LONGEST_WAIT_MS = 500 };

json_t *compute_operation_repeated(Call *call)
{
    const char *id = call_query(call, "requestId");
    const json_t *earlier = id ? json_object_get(cloud_part(call->cloud, "request_ids"), id) : NULL;
    return store_get(call->cloud, json_string_value(earlier));
}

json_t *compute_operation_start(Call *call, const Job *job)
{
    const char *scope = name_up(call->arena, job->target, 2);
    const char *id = call_format(call, "operation-%lld-%s", (long long)clock_now(),
                                 random_text(call->arena, HEX_DIGITS, 16));
    const char *name = call_format(call, "%s/operations/%s", scope, id);
    const json_t *target = store_get(call->cloud, job->target);
    const char *request = call_query(call, "requestId");
    json_t *operation =
        json_build(call->arena, "{s:s,s:s,s:s,s:s,s:s,s:O*,s:s,s:s*,s:i,s:s,s:s,s:s,s:s*}", "kind",
                   "compute#operation", "id",
                   call_format(call, "8%018lld", (long long)cloud_next_number(call->cloud)), "name",
                   id, "operationType", job->type, "targetLink", compute_link(call, job->target),
                   "targetId", json_at(target, "id"), "status", "RUNNING", "user", call->caller,
                   "progress", 0, "insertTime", call_time(call), "startTime", call_time(call),
                   "selfLink", compute_link(call, name), "clientOperationId", request);

    json_put(operation, "region", json_at(target, "region"));
    json_put(operation, "zone", json_at(target, "zone"));
    if (request)
        json_object_set_new(cloud_part(call->cloud, "request_ids"), request, json_string(name));
    job_start(call, job, name, operation);
    return operation;
}

json_t *compute_operation_get(Call *call)
{
    bool waits = text_equal(call->method, "POST");
    const char *name = name_up(call->arena, call->name, waits);
    json_t *operation = store_get(call->cloud, name);
    const json_t *job = json_object_get(jobs_running(call->cloud), name);

    if (waits && job) {
        int64_t left =
            json_true_at(job, "stalled") ? LONGEST_WAIT_MS : json_int_at(job, "end") - clock_now();
        call->linger = left < LONGEST_WAIT_MS ? left : LONGEST_WAIT_MS;
    }
    return operation ? operation : resource_missing(call, name);
}

json_t *compute_operation_list(Call *call)
{
    return resource_page(call, "operation",
                         tree_values(call->arena, store_collection(call->cloud, call->name)));
}
