#include "online/online.h"

#include "base/clock.h"
#include "cli/command.h"
#include "cloud/endpoint.h"
#include "engine/interrupt.h"
#include "online/backend.h"
#include "online/data_sources.h"
#include "online/identity.h"
#include "online/planning.h"
#include "online/sandbox.h"
#include "render/state.h"

typedef struct Pass {
    Online *online;
    OnlineVisit *visit;
    void *context;
    Wanted *wanted;
} Pass;

static bool survey(void *context, Arena *arena, Diags *diags)
{
    Pass *pass = context;
    pass->wanted = wanted_start(arena, pass->online->project, pass->online->world);
    pass->visit(pass->context, pass->wanted);
    if (!world_has_wishes(pass->online->world))
        wanted_report(pass->wanted, diags);
    return true;
}

Wanted *online_settle(Online *online, Diags *diags, OnlineVisit *visit, void *context)
{
    Pass pass = {online, visit, context};
    return cloud_settle(&online->cloud, diags, survey, &pass) ? pass.wanted : NULL;
}

static bool take_record(Online *online, Store *store, const char *writer)
{
    Run *run = online->run;
    online->record = record_new(run->arena, store, online->world);
    const char *endpoint = endpoint_override(run->arena);
    online->record->emulated =
        flag_on(&run->args, FLAG_SANDBOX) || (endpoint && http_is_loopback(endpoint));
    if (!writer)
        return true;
    interrupt_catch();
    int64_t patience = flag_number(&run->args, FLAG_LOCK_TIMEOUT, 0);
    Diags unheard = {.arena = run->arena};
    if (patience > 0 && record_lock(online->record, &unheard, writer, 0))
        return true;
    if (patience > 0 && !run_format_is(run, "json"))
        run_say(run, "Waiting up to %s for the record's lock...\n",
                duration_text(run->arena, patience));
    return record_lock(online->record, &run->diags, writer, patience);
}

/* Terraform's objects are not in the sandbox, so its state supplies values there but owns none. */
static bool open_locally(Online *online, const OnlineCommand *command)
{
    Run *run = online->run;
    const Config *config = online->project->config;
    const char *writer = command->writer;
    Store *store = NULL;
    if (flag_on(&run->args, FLAG_SANDBOX)) {
        const char *name = backend_record_name(run, config);
        store = name ? sandbox_store(run, name) : NULL;
        /* Even a read can add to the emulator's file, so runs take turns. */
        writer = writer ? writer : "-sandbox";
    } else {
        store = backend_store(run, config, NULL, writer);
        render_state(run->arena, online->world, online->project->state);
    }
    return store && take_record(online, store, writer) &&
           (command->lock_only || record_load(online->record, &run->diags));
}

static bool open_remotely(Online *online, const OnlineCommand *command,
                          const CredentialSettings *settings)
{
    Run *run = online->run;
    Project *project = online->project;
    Client *storage = identity_for_backend(run, project->config, settings, online->cloud.client);
    Store *store = storage ? backend_store(run, project->config, storage, command->writer) : NULL;
    if (!store || !take_record(online, store, command->writer))
        return false;
    if (command->lock_only)
        return true;
    StateDownload *download = backend_request_state(run, project->config, storage);
    bool loaded = record_load(online->record, &run->diags);
    if (!backend_receive_state(download, &project->state) || !loaded)
        return false;
    render_state(run->arena, online->world, project->state);
    return true;
}

/*
 * Says what is wrong in the files before any connection is opened. With the record at hand this is
 * also a plan's first pass, so it leaves its wishes in the world.
 */
static Wanted *look_offline(Online *online, Arena *arena, const OnlineCommand *command)
{
    World *world = command->checks && online->record ? online->world : NULL;
    Wanted *offline = wanted_start(arena, online->project, world);
    if (!command->lock_only)
        wanted_collect(offline);
    if (command->checks)
        planning_begin(online, offline);
    return offline;
}

static bool connect_to_cloud(Online *online, const Wanted *offline,
                             const CredentialSettings *settings)
{
    Run *run = online->run;
    if (flag_on(&run->args, FLAG_SANDBOX)) {
        const char *name = backend_record_name(run, online->project->config);
        if (!sandbox_start(run, online->sandbox, name, &offline->resources))
            return false;
    } else {
        online->credentials = credentials_open(run->arena, &run->diags, settings);
        if (!online->credentials || !credentials_token(online->credentials, &run->diags))
            return false;
    }
    Client *client =
        client_new(run->arena, online->credentials, flag_text(&run->args, FLAG_KUBE_PROXY));
    online->cloud = (Cloud){run->arena, client, online->world};
    return true;
}

static bool set_up(Online *online, const OnlineCommand *command)
{
    Run *run = online->run;
    bool sandboxed = flag_on(&run->args, FLAG_SANDBOX);
    online->project = project_open(run);
    if (!online->project)
        return false;
    online->project->read_data_source = data_source_read;
    online->project->access_token = data_source_token;
    online->project->data_source_context = online;
    bool remote = !sandboxed && backend_is_remote(run, online->project->config);
    if (!remote && !open_locally(online, command))
        return false;

    SCRATCH_ARENA(scratch);
    Wanted *offline = look_offline(online, scratch, command);
    CredentialSettings settings = {0};
    if (!sandboxed)
        settings = identity_of_provider(run->arena, &run->diags, offline);
    /* Its warnings come again, and better informed, from the pass that sees the cloud. */
    Diags found = {.arena = scratch};
    if (!wanted_report(offline, &found))
        diags_append(&run->diags, &found);
    return !diags_failed(&run->diags) && connect_to_cloud(online, offline, &settings) &&
           (!remote || open_remotely(online, command, &settings));
}

int online_run(Run *run, OnlineCommand command)
{
    Online online = {.run = run, .world = world_new(run->arena), .sandbox = arena_new()};
    int code = set_up(&online, &command) ? command.body(&online, command.context) : EXIT_ERROR;
    arena_free(online.sandbox);
    if (online.record)
        record_unlock(online.record, &run->diags);
    return code;
}
