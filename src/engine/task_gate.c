#include "engine/task_gate.h"

#include "base/clock.h"
#include "engine/task_flow.h"
#include "resource/calls.h"
#include "resource/gate.h"

enum {
    MOST_RESIZES = 3, /* the autoscaler may undo one */
    MOST_WAITS = 24,  /* some minutes */
};

typedef struct GateRead {
    Task *task;
    Request request;
} GateRead;

static void ask(Task *task);

static void start_again(void *context)
{
    Task *task = context;
    task->step = task->gate.held ? task->gate.held : task->step;
    task->gate.held = NULL;
    task_begin_attempt(task);
    if (!gate_is_needed(task->step)) {
        task->gate.then(task);
        return;
    }
    task->gate.world = world_new(task->attempt);
    ask(task);
}

static void read_answered(void *context, const Reply *reply)
{
    const GateRead *read = context;
    Task *task = read->task;
    if (reply->json)
        world_answer(task->gate.world, read->request, reply->status, reply->json);
    else
        world_refuse(task->gate.world, read->request,
                     reply->message ? reply->message : "no content");
    if (--task->gate.open_reads == 0)
        ask(task);
}

/* The resize is a step of its own, so that it is retried and recorded like any write. */
static void resize(Task *task, const Successor *successor, Request request)
{
    Arena *arena = task->attempt;
    Step *step = ARENA_NEW(arena, Step);
    *step = (Step){.verb = VERB_UPDATE,
                   .change = task->step->change,
                   .kind = successor->object->kind,
                   .id = successor->object->id,
                   .request = request,
                   .read = call_locate(arena, successor->object),
                   .operation = true};
    task->gate.held = task->step;
    task->step = step;
    task->gate.then(task);
}

static void ask(Task *task)
{
    Gate *gate = &task->gate;
    const Successor *successor = NULL;
    Poll poll = gate_check(task->attempt, gate->world, task->step, &successor);
    Requests reads = world_take_unanswered(gate->world);
    gate->open_reads = reads.count;
    VEC_EACH(request, &reads) {
        GateRead *read = ARENA_NEW(task->attempt, GateRead);
        *read = (GateRead){task, *request};
        cloud_send(task->engine->cloud, request, read_answered, read);
    }
    if (reads.count)
        return;

    const char *detail = poll.detail ? reply_quote(task->attempt, poll.detail) : NULL;
    if (poll.state == POLL_READY) {
        task_say(task, NULL);
        gate->then(task);
    } else if (poll.state == POLL_NEXT && gate->resizes < MOST_RESIZES) {
        task_say(task, text_format(task->attempt, "adding nodes first: %s", detail));
        resize(task, successor, poll.next);
    } else if (poll.state == POLL_WAITING && gate->waits++ < MOST_WAITS) {
        task_say(task, detail);
        task_pause(task, pace_backoff(client_pace(task_client(task)), gate->waits), start_again);
    } else {
        task_fail(task, "Nothing was deleted, because %s.", detail);
    }
}

void task_pass_gate(Task *task, HttpTimer *then)
{
    task->gate.then = then;
    start_again(task);
}

void task_return_to_gate(Task *task)
{
    task->gate.resizes++;
    task->may_have_acted = false;
    task->deadline = clock_ticks() + task->gate.held->timeout;
    start_again(task);
}
