#include "engine/task_flow.h"

#include "base/clock.h"
#include "cloud/kubernetes.h"
#include "resource/causes.h"

Client *task_client(const Task *task)
{
    return task->engine->cloud->client;
}

void task_say(Task *task, const char *detail)
{
    log_step(client_log(task_client(task)), task->activity.address, detail);
    observer_detail(task->engine->observer, &task->activity, detail);
}

void task_fail(Task *task, const char *format, ...)
{
    Buf buf = {.arena = task->engine->cloud->arena};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&buf, format, arguments);
    va_end(arguments);
    task->failure = with_likely_cause(buf.arena, buf_text(&buf), &task->request);
    task->state = TASK_FAILED;
}

void task_fail_on(Task *task, const Reply *reply)
{
    task_fail(task, "%s.", reply->message ? reply->message : "the reply is empty");
}

void task_time_out(Task *task)
{
    SCRATCH_ARENA(scratch);
    task_fail(task,
              "It was not done after %s%s%s. Whatever Google has begun goes on, and the next apply "
              "rejoins it; `timeouts` allows more time.",
              duration_text(scratch, clock_ticks() - task->activity.started),
              task->activity.detail[0] ? ": " : "", task->activity.detail);
}

Arena *task_begin_attempt(Task *task)
{
    arena_free(task->attempt);
    task->attempt = arena_new();
    return task->attempt;
}

void task_pause(Task *task, int64_t milliseconds, HttpTimer *next)
{
    if (clock_ticks() >= task->deadline)
        task_time_out(task);
    else
        client_after(task_client(task), milliseconds, next, task);
}

void task_retry(Task *task, const Reply *reply, int most, HttpTimer *next)
{
    if (reply->permanent || ++task->faults >= most) {
        task_fail_on(task, reply);
        return;
    }
    int64_t wait = pace_backoff(client_pace(task_client(task)), task->faults);
    log_step(client_log(task_client(task)), task->activity.address, "trying again");
    task_pause(task, wait > reply->retry_after ? wait : reply->retry_after, next);
}

static void cluster_seen(void *context, const Reply *reply)
{
    Task *task = context;
    const char *status = json_text_at(reply->json, "status");
    if (!text_in(status, WORDS("PROVISIONING", "RECONCILING")) && task->unanswered++ > 0) {
        task->state = TASK_FAILED;
        return;
    }
    task_say(task, "waiting for the control plane");
    cloud_forget_clusters(task->engine->cloud);
    task_pause(task, pace_backoff(client_pace(task_client(task)), ++task->waits + 3), task->again);
}

void task_await_control_plane(Task *task, const Reply *reply, HttpTimer *again)
{
    SCRATCH_ARENA(scratch);
    task->failure =
        text_format(task->engine->cloud->arena, "%s. %s", reply->message, kubernetes_ways_in);
    task->again = again;
    const char *path = text_format(scratch, "/v1/%s", task->step->read.cluster);
    cloud_send(task->engine->cloud, &(Request){API_CONTAINER, "GET", path}, cluster_seen, task);
}

bool task_is_answer(Task *task, const Reply *reply, HttpTimer *again)
{
    if (reply->verdict == VERDICT_OK || reply->verdict == VERDICT_ABSENT)
        return true;
    if (reply->verdict == VERDICT_UNREACHABLE && task->step->read.api == API_KUBERNETES) {
        task_await_control_plane(task, reply, again);
        return false;
    }
    /* What was just created or enabled is refused for a while. */
    bool lagging =
        task->engine->has_created && (reply->verdict == VERDICT_DISABLED || reply->status == 403);
    task_retry(task, reply, lagging ? MOST_FAULTS_AFTER_CREATE : 0, again);
    return false;
}

const json_t *task_object_in(const Reply *reply)
{
    return reply->verdict == VERDICT_OK ? reply->json : NULL;
}
