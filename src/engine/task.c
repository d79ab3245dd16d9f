#include "engine/task.h"

#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "engine/task_flow.h"
#include "engine/task_gate.h"
#include "engine/task_poll.h"

enum { DEFAULT_TIMEOUT = 20 * 60 * 1000 };

static void prepare(void *context);
static void check_effect(void *context);

/* Operations: our own, and those in its way. */

static void watch(Task *task, Operation operation, void (*ended)(void *, WatchEnd, const char *),
                  void (*progressed)(void *, const OperationState *))
{
    task->watch = (Watch){task_client(task), operation, task->deadline, progressed, ended, task};
    operation_watch(&task->watch);
}

/* GKE leaves an object behind even when its create fails, so that object is ours from here on. */
static void record_operation(Task *task, Operation operation)
{
    record_add_operation(task->engine->record, operation, task->activity.address);
    if (operation.api == API_CONTAINER && task->step->verb == VERB_CREATE)
        record_accept(task->engine->record, &task->step->intent);
}

static void own_progressed(void *context, const OperationState *state)
{
    task_say(context, state->counts);
}

/* With a new request id, since Compute would answer the old one with the failed operation. */
static void send_anew(Task *task)
{
    task->request_id = random_uuid(task->engine->cloud->arena);
    task_say(task, "trying again after a passing error");
    task_pause(task, pace_backoff(client_pace(task_client(task)), ++task->waits), prepare);
}

static void own_ended(void *context, WatchEnd end, const char *why)
{
    Task *task = context;
    if (end == WATCH_DONE || end == WATCH_FAILED)
        record_drop_operation(task->engine->record, task->watch.operation.path);
    /* Compute can find a name taken only once the operation runs. The object is not ours, then. */
    bool taken = end == WATCH_FAILED && text_contains(why, "already exists");
    bool passes = end == WATCH_FAILED && error_of_operation_passes(task->request.api, why);
    /* An earlier fault may have been a lost reply to a write that worked. */
    if ((taken || passes) && task->faults == 0)
        task->may_have_acted = false;
    if (end == WATCH_DONE)
        task_written(task);
    else if (passes && task->waits < MOST_FAULTS)
        send_anew(task);
    else if (end == WATCH_FAILED)
        task_fail(task, "The operation failed: %s", why);
    else if (end == WATCH_LOST)
        task_fail(task, "Its operation could not be followed: %s. The next apply rejoins it.", why);
    else
        task_time_out(task);
}

/* It was found running after our write's reply was lost, so is most likely ours. */
static void found_ended(void *context, WatchEnd end, const char *why)
{
    Task *task = context;
    if (end != WATCH_DONE) {
        own_ended(task, end, why);
        return;
    }
    record_drop_operation(task->engine->record, task->watch.operation.path);
    check_effect(task);
}

static void other_progressed(void *context, const OperationState *state)
{
    SCRATCH_ARENA(scratch);
    Task *task = context;
    task_say(task, text_format(scratch, "waiting for %s %s%s%s", state->type ? state->type : "",
                               text_last_part(task->watch.operation.path, '/'),
                               state->counts ? ", " : "", state->counts ? state->counts : ""));
}

static void other_ended(void *context, WatchEnd end, const char *why)
{
    (void)why;
    Task *task = context;
    if (end == WATCH_TIMED_OUT)
        task_time_out(task);
    else
        task_pause(task, pace_backoff(client_pace(task_client(task)), task->waits++), check_effect);
}

static void wait_for_other(Task *task, const char *name)
{
    Operation operation = operation_named(task->attempt, &task->request, name);
    task_say(task, text_format(task->attempt, "waiting for %s",
                               operation.path ? name : "another operation"));
    if (operation.path)
        watch(task, operation, other_ended, other_progressed);
    else
        task_pause(task, pace_backoff(client_pace(task_client(task)), ++task->waits), check_effect);
}

/* Looking whether a write happened, before sending it again. */

static void object_seen(void *context, const Reply *reply)
{
    Task *task = context;
    if (!task_is_answer(task, reply, check_effect))
        return;
    const json_t *object = task_object_in(reply);
    bool creates = task->step->verb == VERB_CREATE;
    /* An object that appeared while we only waited is someone else's. */
    bool could_be_ours = !creates || task->may_have_acted || task->resumed;
    if (!could_be_ours || !step_took_effect(task->attempt, task->step, object))
        prepare(task);
    else
        task_written(task);
}

static void operations_seen(void *context, const Reply *reply)
{
    Task *task = context;
    if (!task_is_answer(task, reply, check_effect))
        return;
    const char *running = operation_running_on(task_object_in(reply), task->step->id);
    Operation operation = operation_named(task->attempt, &task->request, running);
    if (!operation.path) {
        cloud_send(task->engine->cloud, &task->step->read, object_seen, task);
    } else if (task->may_have_acted) {
        record_operation(task, operation);
        watch(task, operation, found_ended, own_progressed);
    } else {
        wait_for_other(task, running);
    }
}

static void check_effect(void *context)
{
    SCRATCH_ARENA(scratch);
    Task *task = context;
    if (task->request.api == API_CONTAINER) {
        Request list = operation_list(scratch, &task->request);
        cloud_send(task->engine->cloud, &list, operations_seen, task);
    } else if (task->step->read.method) {
        cloud_send(task->engine->cloud, &task->step->read, object_seen, task);
    } else {
        prepare(task);
    }
}

/* The write. */

static void accepted(Task *task, const Reply *reply)
{
    task->may_have_acted = true;
    if (!task->step->operation) {
        task_written(task);
        return;
    }
    Operation operation =
        operation_named(task->attempt, &task->request, json_text_at(reply->json, "name"));
    OperationState state = operation_state(task->attempt, operation.api, reply->json);
    task->watch.operation = operation;
    if (state.done) {
        own_ended(task, state.error ? WATCH_FAILED : WATCH_DONE, state.error);
    } else if (state.valid && operation.path) {
        record_operation(task, operation);
        task_say(task, state.counts);
        watch(task, operation, own_ended, own_progressed);
    } else {
        task_retry(task, &(Reply){.message = "the reply is not an operation"}, MOST_FAULTS,
                   check_effect);
    }
}

static void already_exists(Task *task, const Reply *reply)
{
    if (task->step->verb == VERB_CREATE && (task->may_have_acted || task->resumed))
        task_retry(task, reply, MOST_FAULTS_AFTER_CREATE, check_effect);
    else
        task_fail(
            task,
            "%s. Something else created it after the plan was made. If gkeform is to manage it, "
            "run \"gkeform adopt\".",
            reply->message);
}

static void answered(void *context, const Reply *reply)
{
    Task *task = context;
    int patience = task->engine->has_created || task->resumed ? MOST_FAULTS_AFTER_CREATE : 0;
    task->writing = false;
    switch (reply->verdict) {
    case VERDICT_OK:
        accepted(task, reply);
        break;
    case VERDICT_ABSENT:
        if (task->step->verb == VERB_DELETE)
            task_written(task);
        else
            task_retry(task, reply, task->request.api == API_IAM ? patience : 0, prepare);
        break;
    case VERDICT_EXISTS:
        already_exists(task, reply);
        break;
    case VERDICT_STALE:
        task_retry(task, reply, task->step->build ? MOST_FAULTS_AFTER_CREATE : 0, prepare);
        break;
    case VERDICT_BUSY:
        wait_for_other(task, reply->blocker);
        break;
    case VERDICT_EARLY:
    case VERDICT_DISABLED:
        task_say(task, "waiting for a new account or API to become usable");
        task_retry(task, reply, patience, prepare);
        break;
    case VERDICT_LATER:
        if (task->waits < MOST_FAULTS)
            wait_for_other(task, NULL);
        else
            task_fail_on(task, reply);
        break;
    case VERDICT_UNSURE:
        task->may_have_acted = true;
        task_retry(task, reply, MOST_FAULTS, check_effect);
        break;
    case VERDICT_UNREACHABLE:
        if (task->request.api == API_KUBERNETES)
            task_await_control_plane(task, reply, prepare);
        else
            task_retry(task, reply, MOST_FAULTS, prepare);
        break;
    default:
        task_fail_on(task, reply);
    }
}

static void send_write(Task *task, Request request)
{
    task->request = request;
    if (!request.method) {
        task_written(task);
        return;
    }
    if (task->engine->stopping)
        return;
    /* Compute answers a repeat with the first try's operation. */
    if (request.api == API_COMPUTE)
        request.path = text_format(task->attempt, "%s%crequestId=%s", request.path,
                                   strchr(request.path, '?') ? '&' : '?', task->request_id);
    task->writing = true;
    cloud_send(task->engine->cloud, &request, answered, task);
}

static void read_for_building(void *context, const Reply *reply)
{
    Task *task = context;
    if (!task_is_answer(task, reply, prepare))
        return;
    /* The request may borrow from the reply. */
    json_keep(task->attempt, json_incref(reply->json));
    send_write(task, task->step->build(task->attempt, task->step, task_object_in(reply)));
}

static void build_and_send(void *context)
{
    Task *task = context;
    task->request = task->step->request;
    if (task->step->build)
        cloud_send(task->engine->cloud, &task->step->read, read_for_building, task);
    else
        send_write(task, task->step->request);
}

/* Every try at the write starts here, so the gate is never older than the last wait. */
static void prepare(void *context)
{
    task_pass_gate(context, build_and_send);
}

void task_start(Task *task)
{
    task->state = TASK_RUNNING;
    task->request_id = random_uuid(task->engine->cloud->arena);
    task->deadline = clock_ticks() + (task->step->timeout ? task->step->timeout : DEFAULT_TIMEOUT);
    prepare(task);
}

void task_release(Task *task)
{
    arena_free(task->attempt);
    task->attempt = NULL;
}
