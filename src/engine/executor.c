#include "engine/executor.h"

#include "base/clock.h"
#include "engine/interrupt.h"
#include "resource/secrets.h"

enum { TURN = 100, LEAVING_TIME = 10000 };

typedef struct Lock {
    size_t holders;
    bool shared;
} Lock;

typedef struct Job {
    Task task;
    OwnedList displaced; /* what the record held before each intent, or NULL */
} Job;

typedef VEC(Job *) Jobs;

typedef struct Round {
    Executor *executor;
    Arena *arena;
    Diags *diags;
    Job *jobs; /* one for each step */
    Jobs waiting;
    Jobs active;
    Map locks;
    bool failed;
} Round;

/* Whether the step writes to the cloud or waits for it, rather than only editing the record. */
static bool executor_acts(const Step *step)
{
    return step->request.method || step->build || step->poll;
}

static Lock *lock_of(Round *round, const Step *step)
{
    Lock *lock = map_get(&round->locks, step->lock);
    if (!lock) {
        lock = ARENA_NEW(round->arena, Lock);
        map_put(round->arena, &round->locks, step->lock, lock);
    }
    return lock;
}

static bool is_ready(Round *round, const Step *step)
{
    VEC_EACH(index, &step->after)
        if (round->jobs[*index].task.state != TASK_SUCCEEDED)
            return false;
    const Lock *lock = step->lock ? lock_of(round, step) : NULL;
    return !lock || lock->holders == 0 || (lock->shared && step->shared);
}

static void admit(Round *round, Job *job)
{
    const Step *step = job->task.step;
    Record *record = round->executor->engine.record;
    if (step->lock) {
        Lock *lock = lock_of(round, step);
        *lock = (Lock){lock->holders + 1, step->shared};
    }
    const Owned *known = step->id ? world_owned(record->world, HOLDER_RECORD, step->id) : NULL;
    job->task.resumed = known && known->creating;
    VEC_EACH(intent, &step->intent) {
        VEC_PUSH(round->arena, &job->displaced,
                 world_owned(record->world, HOLDER_RECORD, (*intent)->id));
        record_own(record, *intent);
    }
    job->task.state = TASK_ADMITTED;
    VEC_PUSH(round->arena, &round->active, job);
}

/* An object that surely was not created must not stay listed: another's could take its name. */
static void withdraw_intent(Round *round, const Job *job)
{
    Record *record = round->executor->engine.record;
    for (size_t i = 0; !job->task.may_have_acted && i < job->displaced.count; i++) {
        if (job->displaced.items[i])
            record_own(record, job->displaced.items[i]);
        else
            record_disown(record, job->task.step->intent.items[i]->id);
    }
}

static void stop(Round *round)
{
    round->failed = round->executor->engine.stopping = true;
}

static const char *also_served(Arena *arena, const Step *step)
{
    if (step->also.count == 0)
        return NULL;
    const Kind *kind = step->also.items[0]->kind;
    return text_format(arena, "%zu %s%s%s", step->also.count, kind == step->kind ? "more " : "",
                       kind->noun, text_plural(step->also.count));
}

static void begin(Round *round, Task *task)
{
    const Step *step = task->step;
    task->activity = (Activity){step->change ? step->change->address : step->key, step->label,
                                step->verb, clock_ticks()};
    task->activity.company = also_served(round->arena, step);
    if (executor_acts(step))
        observer_tell(round->executor->engine.observer, EVENT_START, &task->activity);
    task_start(task);
}

/* Starts what is ready, after one save for all their intents. Returns whether there was any. */
static bool start_ready(Round *round)
{
    size_t first = round->active.count;
    size_t kept = 0;
    bool intends = false;
    VEC_EACH(job, &round->waiting) {
        const Step *step = (*job)->task.step;
        if (round->active.count < round->executor->parallelism && is_ready(round, step)) {
            admit(round, *job);
            intends |= step->intent.count > 0;
        } else {
            round->waiting.items[kept++] = *job;
        }
    }
    round->waiting.count = kept;
    if (intends && !record_save(round->executor->engine.record, round->diags)) {
        stop(round);
        return false;
    }
    for (size_t i = first; i < round->active.count; i++)
        begin(round, &round->active.items[i]->task);
    return round->active.count > first;
}

static void report_failure(Round *round, const Task *task)
{
    SCRATCH_ARENA(scratch);
    const Step *step = task->step;
    const Resource *wanted = step->change ? step->change->wanted : NULL;
    Strings secrets = {0};
    secrets_collect(scratch, wanted, &secrets);
    VEC_EACH(change, &step->also)
        secrets_collect(scratch, (*change)->wanted, &secrets);
    const char *summary = text_format(scratch, "%s failed", step->label);
    Diag *diag = diag_error(round->diags, wanted ? wanted->range : NO_RANGE, "step-failed", summary,
                            "%s: %s", task->activity.address,
                            text_trim(scratch, secrets_hide(scratch, &secrets, task->failure)));
    diag->address = text_copy(round->diags->arena, task->activity.address);
    diag->secret = secrets.count > 0;
}

static void note_success(Round *round, const Step *step)
{
    Executor *executor = round->executor;
    Engine *engine = &executor->engine;
    VEC_EACH(id, &step->forget)
        record_disown(engine->record, *id);
    VEC_EACH(entry, &step->record)
        record_own(engine->record, *entry);
    if (!executor_acts(step))
        return;
    map_put(engine->cloud->arena, &executor->finished, step->key, step);
    engine->has_created |= step->verb == VERB_CREATE;
    if (step->request.api != API_KUBERNETES)
        cloud_forget_clusters(engine->cloud);
}

static void conclude(Round *round, Job *job)
{
    Task *task = &job->task;
    bool succeeded = task->state == TASK_SUCCEEDED;
    if (task->step->lock)
        lock_of(round, task->step)->holders--;
    if (succeeded) {
        note_success(round, task->step);
    } else {
        round->failed = true;
        withdraw_intent(round, job);
        report_failure(round, task);
    }
    if (executor_acts(task->step))
        observer_tell(round->executor->engine.observer, succeeded ? EVENT_COMPLETE : EVENT_ERRORED,
                      &task->activity);
    task_release(task);
}

/* Returns whether any task had ended. */
static bool conclude_ended(Round *round)
{
    size_t kept = 0;
    size_t before = round->active.count;
    VEC_EACH(job, &round->active) {
        if ((*job)->task.state >= TASK_SUCCEEDED)
            conclude(round, *job);
        else
            round->active.items[kept++] = *job;
    }
    round->active.count = kept;
    return kept < before;
}

/* Waits for the writes on their way, so that their operations are recorded, then lets go. */
static void leave(Round *round)
{
    Engine *engine = &round->executor->engine;
    int64_t deadline = clock_ticks() + LEAVING_TIME;
    VEC_EACH(job, &round->active) {
        Task *task = &(*job)->task;
        while (task->writing && clock_ticks() < deadline)
            client_turn(engine->cloud->client, TURN);
        task->may_have_acted |= task->writing;
    }
    client_abandon(engine->cloud->client);
    conclude_ended(round);
    VEC_EACH(job, &round->active) {
        withdraw_intent(round, *job);
        if ((*job)->task.state == TASK_RUNNING)
            observer_tell(engine->observer, EVENT_LEFT, &(*job)->task.activity);
        task_release(&(*job)->task);
    }
}

static void queue_steps(Round *round, const Plan *plan)
{
    round->jobs = ARENA_ARRAY(round->arena, Job, plan->steps.count);
    VEC_EACH(each, &plan->steps) {
        const Step *step = *each;
        Job *job = &round->jobs[step->index];
        job->task = (Task){.engine = &round->executor->engine, .step = step};
        /* A batch has the key of its first member alone, and does no harm when run again. */
        if (!step->batch && map_has(&round->executor->finished, step->key))
            job->task.state = TASK_SUCCEEDED;
        else if (!step->pending)
            VEC_PUSH(round->arena, &round->waiting, job);
    }
}

bool executor_run(Executor *executor, Diags *diags, const Plan *plan)
{
    SCRATCH_ARENA(arena);
    Engine *engine = &executor->engine;
    Round round = {.executor = executor, .arena = arena, .diags = diags};
    queue_steps(&round, plan);
    for (bool any_ended = true; any_ended || round.active.count > 0;) {
        if (cloud_interrupted(diags))
            stop(&round);
        if (engine->stopping)
            break;
        if (!any_ended || !start_ready(&round)) {
            if (round.active.count > 0 && !engine->stopping)
                client_turn(engine->cloud->client, TURN);
            observer_tell(engine->observer, EVENT_TICK, NULL);
        }
        if (!engine->stopping && clock_ticks() >= engine->record->next_save &&
            !record_save(engine->record, diags))
            stop(&round);
        any_ended = conclude_ended(&round);
    }
    if (engine->stopping)
        leave(&round);
    if (!round.failed && round.waiting.count > 0) {
        round.failed = true;
        diag_error(diags, NO_RANGE, "step-failed", "Some steps could not start",
                   "\"%s\" waits for a step that will not run. This is a fault in gkeform.",
                   round.waiting.items[0]->task.step->key);
    }
    return record_save(engine->record, diags) && !round.failed;
}
