#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/codec.h"
#include "cli/command.h"
#include "cli/online.h"
#include "render/bastion/script.h"
#include "resource/calls.h"
#include "resource/kinds.h"

typedef struct Tunnel {
    Run *run;
    const char *group; /* its id */
    const char *instance;
} Tunnel;

/* By its label, since a member's roles can list VMs, but cannot read their groups. */
static Reading list_instances(Wanted *wanted, const Resource *group)
{
    Arena *arena = wanted->arena;
    const char *filter = text_format(arena, "labels.bastion=%s", text_last_part(group->id, '/'));
    return world_read(wanted->world,
                      call_to(arena, group, "GET", id_through(arena, group->id, "zones"),
                              text_format(arena, "/instances?filter=%s", url_escape(arena, filter)),
                              NULL));
}

/* A member cannot see the agent's secret either, and a tunnel does not need it. */
static void drop_secret_errors(Diags *diags)
{
    Diags rest = {diags->arena};
    VEC_EACH(diag, &diags->list)
        if (!text_equal((*diag)->rule, "bastion-secret"))
            diag_add(&rest, *diag);
    *diags = rest;
}

static void find_instance(void *context, Wanted *wanted)
{
    Tunnel *tunnel = context;
    wanted_collect(wanted);
    drop_secret_errors(&wanted->diags);
    const Resource *group =
        wanted_only(wanted, &instance_group_kind, flag_text(&tunnel->run->args, FLAG_CALL));
    if (!group)
        return;
    Reading list = group->id ? list_instances(wanted, group) : (Reading){0};
    const json_t *running = json_find(json_at(list.body, "items"), "status", "RUNNING");
    tunnel->group = group->id;
    tunnel->instance = json_text_at(running, "name");
    if (!tunnel->instance || *tunnel->instance == '-')
        diag_error(&wanted->diags, group->range, "bastion-unread", "The bastion has no running VM",
                   "%s", list.problem ? list.problem : "Run \"gkeform apply\" first.");
}

static int look(Run *run, Online *online, void *tunnel)
{
    return online_settle(online, &run->diags, find_instance, tunnel) ? EXIT_OK : EXIT_ERROR;
}

static int tunnel(Run *run)
{
    Arena *arena = run->arena;
    int64_t port = flag_number(&run->args, FLAG_PORT, BASTION_PROXY_PORT);
    if (port > UINT16_MAX)
        return run_usage_error(run, "-port takes a number up to %d.", UINT16_MAX);
    Tunnel found = {run};
    if (run_online(run, (OnlineCommand){.body = look, .context = &found}) != EXIT_OK ||
        diags_failed(&run->diags))
        return EXIT_ERROR;

    const char *const *words =
        WORDS("gcloud", "compute", "ssh", found.instance,
              text_format(arena, "--project=%s", id_part(arena, found.group, "projects")),
              text_format(arena, "--zone=%s", id_part(arena, found.group, "zones")),
              "--tunnel-through-iap", "--", "-N", "-oExitOnForwardFailure=yes",
              text_format(arena, "-L127.0.0.1:%d:127.0.0.1:%d", (int)port, BASTION_PROXY_PORT));
    if (flag_on(&run->args, FLAG_SANDBOX)) {
        Strings command = strings_from(arena, words);
        run_print(run,
                  text_format(arena, "The sandbox has no real VM. This would run: %s\n",
                              text_printable(arena, strings_join(arena, &command, " "), false)));
        return EXIT_OK;
    }
    run_show_diags(run);
    run_say(run,
            "Opening the tunnel; Ctrl-C closes it. Meanwhile, give other commands "
            "-kube-proxy=http://127.0.0.1:%d\n",
            (int)port);
    signal(SIGPIPE, SIG_DFL);
    execvp(words[0], (char *const *)words);
    diag_error(&run->diags, NO_RANGE, "tunnel", "Cannot run gcloud",
               "The tunnel is gcloud's, so it must be installed and logged in: %s.",
               strerror(errno));
    return EXIT_ERROR;
}

const Command tunnel_command = {
    .name = "tunnel",
    .summary = "Open the bastion's proxy on this machine",
    .description = "Finds the bastion's VM, and has gcloud forward a local port to its proxy "
                   "through Identity-Aware Proxy until you "
                   "press Ctrl-C. Give that port to plan, apply or kubeconfig as "
                   "-kube-proxy=http://127.0.0.1:8888.",
    .flags = FLAGS(CONFIG_FLAGS, FLAG_SANDBOX, FLAG_RECORD, FLAG_LOG, FLAG_CALL, FLAG_PORT),
    .run = tunnel,
};
