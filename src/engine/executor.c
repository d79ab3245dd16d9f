#include "engine/executor.h"

#include "base/clock.h"
#include "engine/interrupt.h"
#include "engine/turns.h"
#include "resource/secrets.h"

enum { TICK = 100, LEAVING_TIME = 10000 };

typedef struct Lock {
    size_t holders;
    bool shared;
} Lock;

typedef struct Job {
    Task task;
    OwnedList displaced; /* what the record held before each intent, or NULL */
} Job;

typedef VEC(Job *) Jobs;

/* The steps of one plan, as they run. */
typedef struct Schedule {
    Executor *executor;
    Arena *arena;
    Diags *diags;
    Job *jobs; /* one for each step */
    Jobs waiting;
    Jobs active;
    Map locks;
    Turns turns;
    bool failed;
} Schedule;

bool step_acts(const Step *step)
{
    return step->request.method || step->build || step->poll;
}

static Lock *lock_of(Schedule *schedule, const Step *step)
{
    Lock *lock = map_get(&schedule->locks, step->lock);
    if (!lock) {
        lock = ARENA_NEW(schedule->arena, Lock);
        map_put(schedule->arena, &schedule->locks, step->lock, lock);
    }
    return lock;
}

static bool is_ready(Schedule *schedule, const Step *step)
{
    VEC_EACH(index, &step->after)
        if (schedule->jobs[*index].task.state != TASK_SUCCEEDED)
            return false;
    const Lock *lock = step->lock ? lock_of(schedule, step) : NULL;
    return !lock || lock->holders == 0 || (lock->shared && step->shared);
}

static void admit(Schedule *schedule, Job *job)
{
    const Step *step = job->task.step;
    Record *record = schedule->executor->engine.record;
    if (step->lock) {
        Lock *lock = lock_of(schedule, step);
        *lock = (Lock){lock->holders + 1, step->shared};
    }
    const Owned *known = step->id ? world_owned(record->world, HOLDER_RECORD, step->id) : NULL;
    job->task.resumed = known && known->creating;
    VEC_EACH(intent, &step->intent) {
        VEC_PUSH(schedule->arena, &job->displaced,
                 world_owned(record->world, HOLDER_RECORD, (*intent)->id));
        record_own(record, *intent);
    }
    job->task.state = TASK_ADMITTED;
    VEC_PUSH(schedule->arena, &schedule->active, job);
}

/* An object that surely was not created must not stay listed: another's could take its name. */
static void withdraw_intent(Schedule *schedule, const Job *job)
{
    Record *record = schedule->executor->engine.record;
    for (size_t i = 0; !job->task.may_have_acted && i < job->displaced.count; i++) {
        if (job->displaced.items[i])
            record_own(record, job->displaced.items[i]);
        else
            record_disown(record, job->task.step->intent.items[i]->id);
    }
}

static void stop(Schedule *schedule)
{
    schedule->failed = schedule->executor->engine.stopping = true;
}

static const char *also_served(Arena *arena, const Step *step)
{
    if (step->also.count == 0)
        return NULL;
    const Kind *kind = step->also.items[0]->kind;
    return text_format(arena, "%zu %s%s%s", step->also.count, kind == step->kind ? "more " : "",
                       kind->noun, text_plural(step->also.count));
}

static void begin(Schedule *schedule, Task *task)
{
    const Step *step = task->step;
    task->activity = (Activity){step->change ? step->change->address : step->key, step->label,
                                step->verb, clock_ticks()};
    task->activity.also = also_served(schedule->arena, step);
    if (step_acts(step)) {
        Executor *executor = schedule->executor;
        Arena *lasting = executor->engine.cloud->arena;
        map_put(lasting, &executor->begun, task->activity.address, step);
        VEC_EACH(change, &step->also)
            map_put(lasting, &executor->begun, (*change)->address, step);
        observer_tell(executor->engine.observer, EVENT_START, &task->activity);
    }
    task_start(task);
}

/* Starts what is ready, after one save for all their intents. Returns whether there was any. */
static bool start_ready(Schedule *schedule)
{
    size_t first = schedule->active.count;
    size_t kept = 0;
    bool intends = false;
    VEC_EACH(job, &schedule->waiting) {
        const Step *step = (*job)->task.step;
        if (schedule->active.count < schedule->executor->parallelism && is_ready(schedule, step) &&
            turns_take(&schedule->turns, step)) {
            admit(schedule, *job);
            intends |= step->intent.count > 0;
        } else {
            schedule->waiting.items[kept++] = *job;
        }
    }
    schedule->waiting.count = kept;
    if (schedule->active.count == 0 && turns_give_way(&schedule->turns))
        return start_ready(schedule);
    if (intends && !record_save(schedule->executor->engine.record, schedule->diags)) {
        stop(schedule);
        return false;
    }
    for (size_t i = first; i < schedule->active.count; i++)
        begin(schedule, &schedule->active.items[i]->task);
    return schedule->active.count > first;
}

static void report_failure(Schedule *schedule, const Task *task)
{
    SCRATCH_ARENA(scratch);
    const Step *step = task->step;
    const Resource *wanted = step->change ? step->change->wanted : NULL;
    Strings secrets = {0};
    secrets_of_change(scratch, step->change, &secrets);
    VEC_EACH(change, &step->also)
        secrets_of_change(scratch, *change, &secrets);
    const char *summary = text_format(scratch, "%s failed", step->label);
    Diag *diag = diag_error(schedule->diags, wanted ? wanted->range : NO_RANGE, "step-failed",
                            summary, "%s: %s", task->activity.address,
                            text_trim(scratch, secrets_hide(scratch, &secrets, task->failure)));
    diag->address = text_copy(schedule->diags->arena, task->activity.address);
    diag->secret = secrets.count > 0;
}

static void note_success(Schedule *schedule, const Step *step)
{
    Executor *executor = schedule->executor;
    Engine *engine = &executor->engine;
    VEC_EACH(id, &step->forget)
        record_disown(engine->record, *id);
    VEC_EACH(entry, &step->record)
        record_own(engine->record, *entry);
    if (!step_acts(step))
        return;
    map_put(engine->cloud->arena, &executor->finished, step->key, step);
    engine->has_created |= step->verb == VERB_CREATE;
    if (step->request.api != API_KUBERNETES)
        cloud_forget_clusters(engine->cloud);
}

static void conclude(Schedule *schedule, Job *job)
{
    Task *task = &job->task;
    bool succeeded = task->state == TASK_SUCCEEDED;
    if (task->gate.held) {
        task->failure = text_format(schedule->arena,
                                    "Nothing was deleted, because %s could not be given the nodes "
                                    "to take over. %s",
                                    text_last_part(task->step->id, '/'), task->failure);
        task->step = task->gate.held;
    }
    turns_done(&schedule->turns, task->step);
    if (task->step->lock)
        lock_of(schedule, task->step)->holders--;
    if (succeeded) {
        note_success(schedule, task->step);
    } else {
        schedule->failed = schedule->turns.stopped = true;
        withdraw_intent(schedule, job);
        report_failure(schedule, task);
    }
    if (step_acts(task->step))
        observer_tell(schedule->executor->engine.observer,
                      succeeded ? EVENT_COMPLETE : EVENT_ERRORED, &task->activity);
    task_release(task);
}

/* Returns whether any task had ended. */
static bool conclude_ended(Schedule *schedule)
{
    size_t kept = 0;
    size_t before = schedule->active.count;
    VEC_EACH(job, &schedule->active) {
        if ((*job)->task.state >= TASK_SUCCEEDED)
            conclude(schedule, *job);
        else
            schedule->active.items[kept++] = *job;
    }
    schedule->active.count = kept;
    return kept < before;
}

/* Waits for the writes on their way, so that their operations are recorded, then lets go. */
static void leave(Schedule *schedule)
{
    Engine *engine = &schedule->executor->engine;
    int64_t deadline = clock_ticks() + LEAVING_TIME;
    VEC_EACH(job, &schedule->active) {
        Task *task = &(*job)->task;
        while (task->writing && clock_ticks() < deadline)
            client_turn(engine->cloud->client, TICK);
        task->may_have_acted |= task->writing;
    }
    client_abandon(engine->cloud->client);
    conclude_ended(schedule);
    VEC_EACH(job, &schedule->active) {
        withdraw_intent(schedule, *job);
        if ((*job)->task.state == TASK_RUNNING)
            observer_tell(engine->observer, EVENT_LEFT, &(*job)->task.activity);
        task_release(&(*job)->task);
    }
}

static void queue_steps(Schedule *schedule, const Plan *plan)
{
    schedule->jobs = ARENA_ARRAY(schedule->arena, Job, plan->steps.count);
    VEC_EACH(each, &plan->steps) {
        const Step *step = *each;
        Job *job = &schedule->jobs[step->index];
        job->task = (Task){.engine = &schedule->executor->engine, .step = step};
        /* A batch has the key of its first member alone, and does no harm when run again. */
        if (!step->batch && map_has(&schedule->executor->finished, step->key))
            job->task.state = TASK_SUCCEEDED;
        else if (!step->pending)
            VEC_PUSH(schedule->arena, &schedule->waiting, job);
    }
    VEC_EACH(job, &schedule->waiting)
        turns_expect(&schedule->turns, (*job)->task.step);
}

bool executor_run(Executor *executor, Diags *diags, const Plan *plan)
{
    SCRATCH_ARENA(arena);
    Engine *engine = &executor->engine;
    Schedule schedule = {executor, arena, diags, .turns = {arena, executor->clusters_at_once}};
    queue_steps(&schedule, plan);
    for (bool any_ended = true; any_ended || schedule.active.count > 0;) {
        if (cloud_interrupted(diags))
            stop(&schedule);
        if (engine->stopping)
            break;
        if (!any_ended || !start_ready(&schedule)) {
            if (schedule.active.count > 0 && !engine->stopping)
                client_turn(engine->cloud->client, TICK);
            observer_tell(engine->observer, EVENT_TICK, NULL);
        }
        if (!engine->stopping && clock_ticks() >= engine->record->next_save &&
            !record_save(engine->record, diags))
            stop(&schedule);
        any_ended = conclude_ended(&schedule);
    }
    if (engine->stopping)
        leave(&schedule);
    if (!schedule.failed && schedule.waiting.count > 0) {
        schedule.failed = true;
        diag_error(diags, NO_RANGE, "step-failed", "Some steps could not start",
                   "\"%s\" waits for a step that will not run. This is a fault in gkeform.",
                   schedule.waiting.items[0]->task.step->key);
    }
    return record_save(engine->record, diags) && !schedule.failed;
}
