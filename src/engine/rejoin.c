#include "engine/rejoin.h"

#include "base/clock.h"
#include "engine/interrupt.h"

enum { TURN = 100 };

typedef struct Rejoined {
    Engine *engine;
    Diags *diags;
    Watch watch;
    Activity activity;
    bool shown;
    bool ended;
} Rejoined;

/* A run can die between a create's reply and the save that would have named its operation. */
static void find_unrecorded(Engine *engine, Arena *arena)
{
    Map lists = {0};
    OwnedList objects = world_owned_at(arena, engine->record->world, HOLDER_RECORD, NULL);
    VEC_EACH(each, &objects) {
        const Owned *owned = *each;
        if (!owned->creating || owned->kind->api != API_CONTAINER)
            continue;
        Request object = {API_CONTAINER, "GET", text_format(arena, "/v1/%s", owned->id)};
        ApiCall list = {operation_list(arena, &object)};
        Reply *reply = map_get(&lists, list.request.path);
        if (!reply) {
            reply = ARENA_NEW(arena, Reply);
            *reply = client_call(engine->cloud->client, arena, &list);
            map_put(arena, &lists, list.request.path, reply);
        }
        Operation running =
            operation_named(arena, &object, operation_running_on(reply->json, owned->id));
        if (running.path)
            record_add_operation(engine->record, running, owned->address);
    }
}

static void progressed(void *context, const OperationState *state)
{
    Rejoined *rejoined = context;
    if (!rejoined->shown)
        observer_tell(rejoined->engine->observer, EVENT_START, &rejoined->activity);
    rejoined->shown = true;
    observer_detail(rejoined->engine->observer, &rejoined->activity, state->counts);
}

static void ended(void *context, WatchEnd end, const char *why)
{
    Rejoined *rejoined = context;
    rejoined->ended = true;
    record_drop_operation(rejoined->engine->record, rejoined->watch.operation.path);
    /* One of GKE's may have been found by its target alone, and so be someone else's. */
    if (end == WATCH_DONE && rejoined->watch.operation.api != API_CONTAINER) {
        SCRATCH_ARENA(scratch);
        Record *record = rejoined->engine->record;
        OwnedList made =
            world_owned_at(scratch, record->world, HOLDER_RECORD, rejoined->activity.address);
        record_accept(record, &made);
    }
    if (rejoined->shown)
        observer_tell(rejoined->engine->observer,
                      end == WATCH_DONE ? EVENT_COMPLETE : EVENT_ERRORED, &rejoined->activity);
    /* One that cannot be read is usually just old; if it does still run, writes wait for it. */
    if (end == WATCH_FAILED)
        diag_warning(rejoined->diags, NO_RANGE, "operation-failed", "An earlier operation failed",
                     "%s: %s", rejoined->activity.address, why);
}

bool rejoin_operations(Engine *engine, Diags *diags)
{
    SCRATCH_ARENA(arena);
    find_unrecorded(engine, arena);
    size_t count = engine->record->operations.count;
    Rejoined *all = ARENA_ARRAY(arena, Rejoined, count);
    for (size_t i = 0; i < count; i++) {
        const OpenOperation *started = &engine->record->operations.items[i];
        const char *name = text_last_part(started->operation.path, '/');
        all[i] = (Rejoined){engine, diags};
        all[i].watch = (Watch){
            engine->cloud->client, started->operation, INT64_MAX, progressed, ended, &all[i]};
        all[i].activity = (Activity){started->address, text_format(arena, "Rejoining %s", name),
                                     VERB_WAIT, clock_ticks()};
        operation_watch(&all[i].watch);
    }
    while (engine->record->operations.count > 0 && !interrupt_requested() &&
           client_turn(engine->cloud->client, TURN))
        observer_tell(engine->observer, EVENT_TICK, NULL);

    client_abandon(engine->cloud->client);
    for (size_t i = 0; i < count; i++)
        if (all[i].shown && !all[i].ended)
            observer_tell(engine->observer, EVENT_LEFT, &all[i].activity);
    return record_save(engine->record, diags) && !cloud_interrupted(diags);
}
