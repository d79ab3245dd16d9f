#include "engine/task_poll.h"

#include "base/clock.h"
#include "engine/task_flow.h"
#include "engine/task_gate.h"

static void poll_from_start(void *context);

static void polled(void *context, const Reply *reply)
{
    Task *task = context;
    bool forbidden = reply->status == 403 || reply->status == 412;
    Request other = forbidden && task->step->instead
                        ? task->step->instead(task->attempt, &task->request)
                        : (Request){0};
    if (other.method) {
        task->request = other;
        cloud_send(task->engine->cloud, &task->request, polled, task);
        return;
    }
    if (!task_is_answer(task, reply, poll_from_start))
        return;
    Poll poll = task->step->poll(task->attempt, task->step, &task->request, task_object_in(reply));
    const char *detail = poll.detail ? reply_quote(task->attempt, poll.detail) : NULL;
    if (poll.state == POLL_READY) {
        task->state = TASK_SUCCEEDED;
    } else if (poll.state == POLL_FAILED) {
        task_fail(task, "%s%s.", task->step->request.method ? "Its operation ended, but " : "",
                  detail ? detail : "it did not become ready");
    } else if (poll.state == POLL_NEXT) {
        task->request = poll.next;
        cloud_send(task->engine->cloud, &task->request, polled, task);
    } else {
        task_say(task, detail);
        int64_t elapsed = clock_ticks() - task->activity.started;
        task_pause(task, pace_poll(client_pace(task_client(task)), elapsed), poll_from_start);
    }
}

static void poll_from_start(void *context)
{
    Task *task = context;
    task_begin_attempt(task);
    task->request = task->step->read;
    cloud_send(task->engine->cloud, &task->request, polled, task);
}

void task_written(Task *task)
{
    if (task->gate.held)
        task_return_to_gate(task);
    else if (task->step->poll)
        poll_from_start(task);
    else
        task->state = TASK_SUCCEEDED;
}
