#include "emulator/core/job.h"

#include "base/clock.h"

enum { GRPC_INTERNAL = 13 };

Job job_new(Call *call, JobStyle style, const char *type, const char *target, double seconds)
{
    return (Job){.target = target,
                 .type = type,
                 .style = style,
                 .seconds = seconds,
                 .done = json_new_object(call->arena),
                 .failed = json_new_object(call->arena),
                 .afterward = json_new_object(call->arena)};
}

json_t *jobs_running(Cloud *cloud)
{
    return cloud_part(cloud, "jobs");
}

static json_int_t milliseconds(const Cloud *cloud, double seconds)
{
    double scale = json_number_value(cloud_world(cloud, "time_scale"));
    double length =
        scale > 0 ? seconds * scale * 1000 : json_number_value(cloud_world(cloud, "operation_ms"));
    return length > 0 && length < 1e12 ? (json_int_t)length : 0;
}

json_t *job_start(Call *call, const Job *job, const char *name, json_t *operation)
{
    Cloud *cloud = call->cloud;
    json_int_t now = clock_now();
    json_int_t end = now + milliseconds(cloud, job->seconds);
    json_t *running =
        json_build(call->arena, "{s:s,s:s,s:i,s:I,s:I,s:O,s:O,s:O*}", "target", job->target, "type",
                   job->type, "style", job->style, "start", now, "end", end, "done", job->done,
                   "failed", job->failed, "response", job->response);
    if (json_object_size(job->afterward) > 0)
        json_put(running, "next",
                 json_build(call->arena, "{s:s,s:I,s:O}", "target", job->target, "end",
                            end + milliseconds(cloud, job->seconds_afterward), "done",
                            job->afterward));
    json_object_update(running, cloud->next_job_fault);
    json_object_clear(cloud->next_job_fault);
    json_object_set(jobs_running(cloud), name, running);
    store_put(cloud, name, operation);
    return running;
}

static void store_all(Cloud *cloud, json_t *objects)
{
    const char *name;
    json_t *object;

    json_object_foreach(objects, name, object) {
        if (json_is_null(object))
            store_remove(cloud, name);
        else
            store_put(cloud, name, object);
    }
}

void job_skip(Cloud *cloud, const Job *job)
{
    store_all(cloud, job->done);
}

static void complete(Arena *arena, json_t *operation, const json_t *job)
{
    const char *failure = json_text_at(job, "failure");
    const char *time = clock_format(arena, json_int_at(job, "end"));
    JobStyle style = (JobStyle)json_int_at(job, "style");

    if (style == JOB_LONG_RUNNING) {
        json_put_bool(operation, "done", true);
        json_put(operation, "response", failure ? NULL : json_at(job, "response"));
    } else {
        json_put_text(operation, "status", "DONE");
        json_put_text(operation, "endTime", time);
    }
    if (style == JOB_COMPUTE)
        json_put_int(operation, "progress", 100);
    if (failure && style == JOB_COMPUTE) {
        json_put(operation, "error.errors",
                 json_build(arena, "[{s:s,s:s}]", "code", "INTERNAL_ERROR", "message", failure));
        json_put_int(operation, "httpErrorStatusCode", 503);
        json_put_text(operation, "httpErrorMessage", "SERVICE UNAVAILABLE");
    } else if (failure) {
        json_put_int(operation, "error.code", GRPC_INTERNAL);
        json_put_text(operation, "error.message", failure);
        /* gcloud and the provider look only at this. */
        json_put_text(operation, "statusMessage", style == JOB_GKE ? failure : NULL);
    }
}

static void finish(Cloud *cloud, const char *name, json_t *job)
{
    SCRATCH_ARENA(scratch);
    bool failed = json_at(job, "failure") != NULL;

    store_all(cloud, json_at(job, failed ? "failed" : "done"));
    complete(scratch, store_get(cloud, name), job);
    if (!failed)
        json_object_set(cloud_part(cloud, "afterward"), name, json_at(job, "next"));
    cloud->changed = true;
}

/* Ends what is due by `now`, and what works on `target`. */
static void advance_afterward(Cloud *cloud, int64_t now, const char *target)
{
    json_t *waiting = cloud_part(cloud, "afterward");
    const char *name;
    json_t *job;
    void *next;

    json_object_foreach_safe(waiting, next, name, job) {
        if (json_int_at(job, "end") <= now || text_equal(json_text_at(job, "target"), target)) {
            store_all(cloud, json_at(job, "done"));
            json_object_del(waiting, name);
        }
    }
}

void jobs_advance(Cloud *cloud)
{
    json_t *running = jobs_running(cloud);
    int64_t now = clock_now();
    const char *name;
    json_t *job;
    void *next;

    json_object_foreach_safe(running, next, name, job) {
        if (json_int_at(job, "end") <= now && !json_true_at(job, "stalled")) {
            finish(cloud, name, job);
            json_object_del(running, name);
        }
    }
    advance_afterward(cloud, now, NULL);
}

void jobs_finish_early(Cloud *cloud, const char *target)
{
    advance_afterward(cloud, 0, target);
}

json_t *job_on(Cloud *cloud, const char *target)
{
    const char *name;
    json_t *job;

    json_object_foreach(jobs_running(cloud), name, job)
        if (text_equal(json_text_at(job, "target"), target))
            return job;
    return NULL;
}

size_t jobs_stalled(Cloud *cloud)
{
    size_t count = 0;
    const char *name;
    json_t *job;

    json_object_foreach(jobs_running(cloud), name, job)
        count += json_true_at(job, "stalled");
    return count;
}

void jobs_release(Cloud *cloud)
{
    const char *name;
    json_t *job;

    json_object_foreach(jobs_running(cloud), name, job)
        json_remove(job, "stalled");
}
