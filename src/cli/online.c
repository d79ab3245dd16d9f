#include "cli/online.h"

#include "base/clock.h"
#include "cli/backend.h"
#include "cli/command.h"
#include "cli/data_sources.h"
#include "cli/identity.h"
#include "cli/planning.h"
#include "cli/sandbox.h"
#include "engine/interrupt.h"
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

static void connect_client(Online *online)
{
    Run *run = online->run;
    Client *client =
        client_new(run->arena, online->credentials, flag_text(&run->args, FLAG_KUBE_PROXY));
    online->cloud = (Cloud){run->arena, client, online->world};
}

/* Terraform's objects are not in the sandbox, so its state supplies values there but owns none. */
static bool enter_sandbox(Online *online, const OnlineCommand *command, const Wanted *offline)
{
    Run *run = online->run;
    const char *name = backend_record_name(run, online->project->config);
    Store *store = name ? sandbox_store(run, name) : NULL;
    /* Even a read can add to the emulator's file, so runs take turns. */
    if (!store || !take_record(online, store, command->writer ? command->writer : "-sandbox") ||
        !sandbox_start(run, online->sandbox, name, &offline->resources))
        return false;
    connect_client(online);
    return command->lock_only || record_load(online->record, &run->diags);
}

static bool enter_google(Online *online, const OnlineCommand *command,
                         const CredentialSettings *settings)
{
    Run *run = online->run;
    Project *project = online->project;
    online->credentials = credentials_open(run->arena, &run->diags, settings);
    if (!online->credentials || !credentials_token(online->credentials, &run->diags))
        return false;
    connect_client(online);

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

static bool set_up(Online *online, const OnlineCommand *command)
{
    Run *run = online->run;
    bool sandboxed = flag_on(&run->args, FLAG_SANDBOX);
    online->project = project_open(run);
    if (!online->project)
        return false;

    /* What is wrong in the files is said before any connection is opened. */
    SCRATCH_ARENA(scratch);
    Wanted *offline = wanted_start(scratch, online->project, NULL);
    if (!command->lock_only)
        wanted_collect(offline);
    if (command->checks)
        planning_check_offline(run, offline,
                               sandboxed || (!online->project->state &&
                                             backend_is_blank(run, online->project->config)));
    Diags remarks = {.arena = scratch};
    CredentialSettings settings = {0};
    if (!sandboxed)
        settings = identity_of_provider(run->arena, &remarks, offline);
    /* Its warnings come again, and better informed, from the pass that sees the cloud. */
    Diags found = {.arena = scratch};
    if (!wanted_report(offline, &found))
        diags_append(&run->diags, &found);
    diags_append(&run->diags, &remarks);
    if (diags_failed(&run->diags))
        return false;

    online->project->read_data_source = data_source_read;
    online->project->data_source_context = online;
    return sandboxed ? enter_sandbox(online, command, offline)
                     : enter_google(online, command, &settings);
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
