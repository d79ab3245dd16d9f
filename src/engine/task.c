#include "engine/task.h"

#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "cloud/kubernetes.h"

enum {
    DEFAULT_TIMEOUT = 20 * 60 * 1000,
    MOST_FAULTS = 9,
    MOST_FAULTS_WHILE_FRESH = 24, /* some minutes, for a new account or API to become usable */
};

static void prepare(void *context);
static void look(void *context);
static void poll_from_start(void *context);

static Client *client_of(const Task *task)
{
    return task->shop->cloud->client;
}

static void say(Task *task, const char *detail)
{
    observer_detail(task->shop->observer, &task->activity, detail);
}

PRINTF_LIKE(2, 3) static void fail(Task *task, const char *format, ...)
{
    Buf buf = {.arena = task->shop->cloud->arena};
    va_list arguments;
    va_start(arguments, format);
    buf_vprintf(&buf, format, arguments);
    va_end(arguments);
    task->failure = buf_text(&buf);
    task->state = TASK_FAILED;
}

static void fail_on(Task *task, const Reply *reply)
{
    bool shut_out = task->step->read.api == API_KUBERNETES && reply->verdict == VERDICT_UNREACHABLE;
    const char *message = reply->message ? reply->message : "the reply is empty";
    fail(task, "%s. %s", message, shut_out ? kubernetes_ways_in : "");
}

static void time_out(Task *task)
{
    SCRATCH_ARENA(scratch);
    fail(task,
         "It was not done after %s%s%s. Whatever Google has begun goes on, and the next apply "
         "rejoins it; `timeouts` allows more time.",
         duration_text(scratch, clock_ticks() - task->activity.started),
         task->activity.detail[0] ? ": " : "", task->activity.detail);
}

/* Empties the arena of the last attempt, so that a long wait takes no more memory than a short. */
static Arena *begin_attempt(Task *task)
{
    arena_free(task->attempt);
    task->attempt = arena_new();
    return task->attempt;
}

static void pause_then(Task *task, int64_t milliseconds, HttpTimer *next)
{
    if (clock_ticks() >= task->deadline)
        time_out(task);
    else
        client_after(client_of(task), milliseconds, next, task);
}

/* After a fault that may pass: tries again, unless there have been `most` already. */
static void retry(Task *task, const Reply *reply, int most, HttpTimer *next)
{
    if (reply->hopeless || ++task->faults >= most) {
        fail_on(task, reply);
        return;
    }
    int64_t wait = pace_backoff(client_pace(client_of(task)), task->faults);
    pause_then(task, wait > reply->retry_after ? wait : reply->retry_after, next);
}

/* Whether a read was answered, with the object or with a 404. If not, deals with the reply. */
static bool is_answer(Task *task, const Reply *reply, HttpTimer *again)
{
    if (reply->verdict == VERDICT_OK || reply->verdict == VERDICT_ABSENT)
        return true;
    /* What was just created or enabled is refused for a while. */
    bool lagging =
        task->shop->fresh && (reply->verdict == VERDICT_DISABLED || reply->status == 403);
    retry(task, reply, lagging ? MOST_FAULTS_WHILE_FRESH : 0, again);
    return false;
}

static const json_t *object_in(const Reply *reply)
{
    return reply->verdict == VERDICT_OK ? reply->json : NULL;
}

/* Waiting until the object is ready. */

static void polled(void *context, const Reply *reply)
{
    Task *task = context;
    if (!is_answer(task, reply, poll_from_start))
        return;
    Poll poll = task->step->poll(task->attempt, task->step, &task->request, object_in(reply));
    const char *detail = poll.detail ? reply_quote(task->attempt, poll.detail) : NULL;
    if (poll.state == POLL_READY) {
        task->state = TASK_SUCCEEDED;
    } else if (poll.state == POLL_FAILED) {
        fail(task, "%s.", detail ? detail : "It did not become ready");
    } else if (poll.state == POLL_NEXT) {
        task->request = poll.next;
        cloud_send(task->shop->cloud, &task->request, polled, task);
    } else {
        say(task, detail);
        int64_t elapsed = clock_ticks() - task->activity.started;
        pause_then(task, pace_poll(client_pace(client_of(task)), elapsed), poll_from_start);
    }
}

static void poll_from_start(void *context)
{
    Task *task = context;
    begin_attempt(task);
    task->request = task->step->read;
    cloud_send(task->shop->cloud, &task->request, polled, task);
}

static void written(Task *task)
{
    if (task->step->poll)
        poll_from_start(task);
    else
        task->state = TASK_SUCCEEDED;
}

/* Operations: our own, and those in its way. */

static void watch(Task *task, Operation operation, void (*ended)(void *, WatchEnd, const char *),
                  void (*progressed)(void *, const OperationState *))
{
    task->watch = (Watch){client_of(task), operation, task->deadline, progressed, ended, task};
    operation_watch(&task->watch);
}

static void own_progressed(void *context, const OperationState *state)
{
    say(context, state->counts);
}

static void own_ended(void *context, WatchEnd end, const char *why)
{
    Task *task = context;
    if (end == WATCH_DONE || end == WATCH_FAILED)
        record_drop_flight(task->shop->record, task->watch.operation.path);
    /* Compute can find a name taken only once the operation runs. The object is not ours, then. */
    if (end == WATCH_FAILED && task->faults == 0 && text_contains(why, "already exists"))
        task->may_have_acted = false;
    if (end == WATCH_DONE)
        written(task);
    else if (end == WATCH_FAILED)
        fail(task, "The operation failed: %s", why);
    else if (end == WATCH_LOST)
        fail(task, "Its operation could not be followed: %s. The next apply rejoins it.", why);
    else
        time_out(task);
}

/* It was found running after our write's reply was lost, so is most likely ours. */
static void found_ended(void *context, WatchEnd end, const char *why)
{
    Task *task = context;
    if (end != WATCH_DONE) {
        own_ended(task, end, why);
        return;
    }
    record_drop_flight(task->shop->record, task->watch.operation.path);
    look(task);
}

static void other_progressed(void *context, const OperationState *state)
{
    SCRATCH_ARENA(scratch);
    Task *task = context;
    say(task, text_format(scratch, "waiting for %s %s%s%s", state->type ? state->type : "",
                          text_last_part(task->watch.operation.path, '/'),
                          state->counts ? ", " : "", state->counts ? state->counts : ""));
}

static void other_ended(void *context, WatchEnd end, const char *why)
{
    (void)why;
    Task *task = context;
    if (end == WATCH_TIMED_OUT)
        time_out(task);
    else
        pause_then(task, pace_backoff(client_pace(client_of(task)), task->waits++), look);
}

static void wait_for_other(Task *task, const char *name)
{
    Operation operation = operation_named(task->attempt, &task->request, name);
    say(task,
        text_format(task->attempt, "waiting for %s", operation.path ? name : "another operation"));
    if (operation.path)
        watch(task, operation, other_ended, other_progressed);
    else
        pause_then(task, pace_backoff(client_pace(client_of(task)), ++task->waits), look);
}

/* Looking whether a write happened, before sending it again. */

static void object_seen(void *context, const Reply *reply)
{
    Task *task = context;
    if (!is_answer(task, reply, look))
        return;
    const json_t *object = object_in(reply);
    bool creates = task->step->verb == VERB_CREATE;
    /* An object that appeared while we only waited is someone else's. */
    bool could_be_ours = !creates || task->may_have_acted || task->inherited;
    if (!could_be_ours || !step_took_effect(task->attempt, task->step, object))
        prepare(task);
    else if (creates && text_ends(json_text_at(object, "status"), "ERROR"))
        fail(task, "It was created, but is in the state %s.",
             reply_quote(task->attempt, json_text_at(object, "status")));
    else
        written(task);
}

static void operations_seen(void *context, const Reply *reply)
{
    Task *task = context;
    if (!is_answer(task, reply, look))
        return;
    const char *running = operation_running_on(object_in(reply), task->step->id);
    Operation operation = operation_named(task->attempt, &task->request, running);
    if (!operation.path) {
        cloud_send(task->shop->cloud, &task->step->read, object_seen, task);
    } else if (task->may_have_acted) {
        record_add_flight(task->shop->record, operation, task->activity.address);
        watch(task, operation, found_ended, own_progressed);
    } else {
        wait_for_other(task, running);
    }
}

static void look(void *context)
{
    SCRATCH_ARENA(scratch);
    Task *task = context;
    if (task->request.api == API_CONTAINER) {
        Request list = operation_list(scratch, &task->request);
        cloud_send(task->shop->cloud, &list, operations_seen, task);
    } else if (task->step->read.method) {
        cloud_send(task->shop->cloud, &task->step->read, object_seen, task);
    } else {
        prepare(task);
    }
}

/* The write. */

static void accepted(Task *task, const Reply *reply)
{
    task->may_have_acted = true;
    if (!task->step->operation) {
        written(task);
        return;
    }
    Operation operation =
        operation_named(task->attempt, &task->request, json_text_at(reply->json, "name"));
    OperationState state = operation_state(task->attempt, operation.api, reply->json);
    task->watch.operation = operation;
    if (state.done) {
        own_ended(task, state.error ? WATCH_FAILED : WATCH_DONE, state.error);
    } else if (state.valid && operation.path) {
        record_add_flight(task->shop->record, operation, task->activity.address);
        say(task, state.counts);
        watch(task, operation, own_ended, own_progressed);
    } else {
        retry(task, &(Reply){.message = "the reply is not an operation"}, MOST_FAULTS, look);
    }
}

static void already_exists(Task *task, const Reply *reply)
{
    if (task->step->verb == VERB_CREATE && (task->may_have_acted || task->inherited))
        retry(task, reply, MOST_FAULTS_WHILE_FRESH, look);
    else
        fail(task,
             "%s. Something else created it after the plan was made. If gkeform is to manage it, "
             "run \"gkeform adopt\".",
             reply->message);
}

static void answered(void *context, const Reply *reply)
{
    Task *task = context;
    int patience = task->shop->fresh || task->inherited ? MOST_FAULTS_WHILE_FRESH : 0;
    task->shop->open_writes--;
    switch (reply->verdict) {
    case VERDICT_OK:
        accepted(task, reply);
        break;
    case VERDICT_ABSENT:
        if (task->step->verb == VERB_DELETE)
            written(task);
        else
            retry(task, reply, task->request.api == API_IAM ? patience : 0, prepare);
        break;
    case VERDICT_EXISTS:
        already_exists(task, reply);
        break;
    case VERDICT_STALE:
        retry(task, reply, task->step->build ? MOST_FAULTS_WHILE_FRESH : 0, prepare);
        break;
    case VERDICT_BUSY:
        wait_for_other(task, reply->blocker);
        break;
    case VERDICT_EARLY:
    case VERDICT_DISABLED:
        say(task, "waiting for a new account or API to become usable");
        retry(task, reply, patience, prepare);
        break;
    case VERDICT_UNSURE:
        task->may_have_acted = true;
        retry(task, reply, MOST_FAULTS, look);
        break;
    default:
        fail_on(task, reply);
    }
}

static void send_write(Task *task, Request request)
{
    task->request = request;
    if (!request.method) {
        written(task);
        return;
    }
    if (task->shop->stopping)
        return;
    /* Compute answers a repeat with the first try's operation. */
    if (request.api == API_COMPUTE)
        request.path = text_format(task->attempt, "%s%crequestId=%s", request.path,
                                   strchr(request.path, '?') ? '&' : '?', task->request_id);
    task->shop->open_writes++;
    cloud_send(task->shop->cloud, &request, answered, task);
}

static void read_for_building(void *context, const Reply *reply)
{
    Task *task = context;
    if (!is_answer(task, reply, prepare))
        return;
    /* The request may borrow from the reply. */
    json_keep(task->attempt, json_incref(reply->json));
    send_write(task, task->step->build(task->attempt, task->step, object_in(reply)));
}

static void prepare(void *context)
{
    Task *task = context;
    begin_attempt(task);
    task->request = task->step->request;
    if (task->step->build)
        cloud_send(task->shop->cloud, &task->step->read, read_for_building, task);
    else
        send_write(task, task->step->request);
}

void task_start(Task *task)
{
    task->state = TASK_RUNNING;
    task->request_id = random_uuid(task->shop->cloud->arena);
    task->deadline = clock_ticks() + (task->step->timeout ? task->step->timeout : DEFAULT_TIMEOUT);
    prepare(task);
}

void task_release(Task *task)
{
    arena_free(task->attempt);
    task->attempt = NULL;
}
