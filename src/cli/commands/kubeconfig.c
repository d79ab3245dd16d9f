#include <stdlib.h>

#include "base/codec.h"
#include "base/path.h"
#include "cli/command.h"
#include "cli/online.h"
#include "cloud/kubeconfig.h"
#include "cloud/kubernetes.h"
#include "project/missing.h"
#include "resource/kinds.h"
#include "resource/lookup.h"

typedef struct Target {
    Run *run;
    Online *online;
    const char *id;
    const json_t *live;
} Target;

static void find_cluster(void *context, Wanted *wanted)
{
    Target *target = context;
    wanted_collect(wanted);
    const Resource *cluster =
        wanted_only(wanted, &cluster_kind, flag_text(&target->run->args, FLAG_CALL));
    if (!cluster)
        return;
    Reading reading = lookup_live(wanted->arena, wanted->world, cluster);
    target->id = cluster->id;
    target->live = reading.body;
    if (!cluster->id)
        missing_report(&(Missing){wanted, &target->online->unreadable}, resource_unknown(cluster),
                       cluster->range, "The cluster's name");
    if (!reading.body && !diags_failed(&wanted->diags))
        diag_error(&wanted->diags, cluster->range, "cluster-unread", "Cannot read the cluster",
                   "%s",
                   reading.problem ? reading.problem
                                   : "It does not exist. Run \"gkeform apply\" first, or give the "
                                     "-var and -var-file that it was applied with.");
}

static const Route *choose_route(Run *run, const json_t *live)
{
    const char *asked = flag_text(&run->args, FLAG_ENDPOINT);
    Routes routes = kubernetes_routes(run->arena, live, flag_text(&run->args, FLAG_KUBE_PROXY));
    VEC_EACH(route, &routes)
        if (!asked || text_starts(text_lower(run->arena, route->name), asked))
            return route;
    diag_error(&run->diags, NO_RANGE, "cluster-unreachable", "That endpoint is switched off", "%s",
               kubernetes_ways_in);
    return NULL;
}

static json_t *cluster_entry(const Target *target, const Route *route)
{
    Run *run = target->run;
    int port = client_emulated_port(target->online->cloud.client);
    Bytes authority = kubernetes_authority(run->arena, target->live);
    json_t *entry = json_new_object(run->arena);
    json_put_text(entry, "server",
                  port ? text_format(run->arena, "https://127.0.0.1:%d", port) : route->url);
    json_put_text(entry, "tls-server-name", port ? text_last_part(route->url, '/') : NULL);
    if (authority.data && (route->own_authority || port))
        json_put_text(entry, "certificate-authority-data", base64_encode(run->arena, authority));
    json_put_text(entry, "proxy-url", flag_text(&run->args, FLAG_KUBE_PROXY));
    return entry;
}

static json_t *user_entry(const Online *online)
{
    Arena *arena = online->arena;
    const char *program = online->options.program;
    const char *account =
        online->credentials ? credentials_impersonated(online->credentials) : NULL;
    if (online->credentials && credentials_are_from_settings(online->credentials))
        diag_warning(online->diags, NO_RANGE, "provider-identity",
                     "kubectl will not use the provider's credentials",
                     "The context runs \"gkeform token\", which reads no configuration. Where "
                     "kubectl runs, set GOOGLE_APPLICATION_CREDENTIALS or log in with gcloud.");
    json_t *user = json_build(arena, "{s:{s:s, s:O, s:[s], s:s}}", "exec", "apiVersion",
                              "client.authentication.k8s.io/v1", "command",
                              json_new_text(arena, program ? program : "gkeform"), "args", "token",
                              "interactiveMode", "Never");
    if (account)
        json_put(user, "exec.env",
                 json_build(arena, "[{s:s, s:O}]", "name", "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT",
                            "value", json_new_text(arena, account)));
    return user;
}

/* The sandbox's cluster ends with the command, so it has no place in the user's own file. */
static const char *kubeconfig_path(Run *run)
{
    const char *given = flag_text(&run->args, FLAG_KUBECONFIG);
    if (given || flag_on(&run->args, FLAG_SANDBOX))
        return given ? given : ".gkeform/sandbox/kubeconfig";
    const char *list = getenv("KUBECONFIG");
    Strings paths = text_split(run->arena, list ? list : "", ':');
    VEC_EACH(path, &paths)
        if (**path)
            return *path;
    const char *home = getenv("HOME");
    return path_join(run->arena, home ? home : ".", ".kube/config");
}

static int write_context(Run *run, Online *online, void *context)
{
    (void)context;
    Arena *arena = run->arena;
    Target target = {run, online};
    const Route *route = online_settle(online, &run->diags, find_cluster, &target)
                             ? choose_route(run, target.live)
                             : NULL;
    if (!route)
        return EXIT_ERROR;

    /* The name is gcloud's, so that scripts which use it keep working. */
    const char *name =
        text_format(arena, "gke_%s_%s_%s", id_part(arena, target.id, "projects"),
                    id_part(arena, target.id, "locations"), id_part(arena, target.id, "clusters"));
    const char *path = kubeconfig_path(run);
    const char *problem = kubeconfig_update(
        arena, path, &(KubeContext){name, cluster_entry(&target, route), user_entry(online)});
    if (problem) {
        diag_error(&run->diags, NO_RANGE, "kubeconfig", "Cannot update the kubeconfig",
                   "%s is unchanged: %s.", path, problem);
        return EXIT_ERROR;
    }
    run_print(run, text_printable(
                       arena,
                       text_format(arena, "The current context in %s is now %s, through the %s.\n",
                                   path, name, route->name),
                       true));
    return EXIT_OK;
}

static int kubeconfig(Run *run)
{
    return run_online(run, (OnlineCommand){.body = write_context});
}

const Command kubeconfig_command = {
    .name = "kubeconfig",
    .summary = "Point kubectl at the cluster, without gcloud",
    .description =
        "Merges a context for the cluster into your kubeconfig and makes it the current one. The "
        "context holds no "
        "credential: kubectl runs \"gkeform token\" for one. It uses the DNS endpoint if that is "
        "open, else the public "
        "one, else the private one; with -kube-proxy, the private one through that proxy.",
    .flags = FLAGS(ONLINE_FLAGS, FLAG_CALL, FLAG_ENDPOINT, FLAG_KUBECONFIG),
    .run = kubeconfig,
};
