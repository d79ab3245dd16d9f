/*
 * settings.c: inputs that are wrong only because of what the module makes of them.
 */
#include <strings.h>

#include "base/clock.h"
#include "check/gke/versions.h"
#include "check/module/input.h"
#include "resource/kinds.h"

/* The minor versions from which GKE provides the Service range. */
enum { FIRST_WITH_MANAGED_SERVICES = 29, FIRST_WITH_MANAGED_SERVICES_ON_AUTOPILOT = 27 };

/* Nothing can be planned without these, so the finding cannot be switched off. */
static void check_not_blank(Checker *checker, const char *input)
{
    const Fact *fact = fact_input(checker, input);
    const ReleaseInput *declared = release_input(checked_bound(checker)->newest, input);
    if (fact->text || !declared || declared->fallback)
        return;
    const Declaration *variable = finding_placeholder(checker, fact);
    const char *remedy =
        variable ? text_format(checker->arena, ", as with -var '%s=...'", variable->name) : "";
    Diag *diag = finding(checker, RULE_BLANK_INPUT, FACTS(fact),
                         "%s, and the cluster cannot be named without it. Give it a value%s.",
                         fact_clause(checker, fact), remedy);
    if (diag)
        diag->ignorable = false;
}

/* The workload pool is named after the project, so where that is blank nothing can be said of it.
 */
static void pass_over_workload_pool(Checker *checker)
{
    const Fact *project = fact_input(checker, "project_id");
    const Fact *pool = fact_input(checker, "identity_namespace");
    if (project->text || !text_equal(pool->text, "enabled") || fact_is_unknown(checker, project))
        return;
    finding_pass_over(checker, project);
    finding_pass_over(checker, pool);
}

static void check_unused_account(Checker *checker)
{
    const Fact *other = fact_input(checker, "service_account");
    const Fact *create = fact_input(checker, "create_service_account");
    bool created = false;
    VEC_EACH(resource, &checker->others)
        created |= (*resource)->kind == &service_account_kind;
    if (created && other->text && !text_equal(other->text, "create"))
        remedy_attach(checker,
                      finding(checker, RULE_UNUSED_SERVICE_ACCOUNT, FACTS(other, create),
                              "The nodes run as %s, yet the module also creates an account and "
                              "gives the grants to that one. Set create_service_account = false.",
                              fact_value(checker, other)),
                      remedy_replace(checker, create, "false"));
}

static void check_tpu_rule(Checker *checker)
{
    const Fact *tpu = fact_input(checker, "enable_tpu");
    const Fact *firewall = fact_input(checker, "add_cluster_firewall_rules");
    if (checker->autopilot && tpu->on && firewall->on)
        remedy_attach(checker,
                      finding(checker, RULE_CONFLICTING_SETTINGS, FACTS(firewall, tpu),
                              "Autopilot reserves no TPU range, so the firewall rule for one fails "
                              "after the cluster is built. Remove enable_tpu: Autopilot offers "
                              "TPUs without it."),
                      remedy_remove(checker, checker->cluster, "enableTpu"));
}

static void check_services_range(Checker *checker)
{
    const Fact *version = fact_cluster(checker, "initialClusterVersion");
    const Fact *range = fact_input(checker, "ip_range_services");
    long minor = version_minor(version->text);
    int first =
        checker->autopilot ? FIRST_WITH_MANAGED_SERVICES_ON_AUTOPILOT : FIRST_WITH_MANAGED_SERVICES;
    if (range->setting && !range->json && minor != NO_MINOR && minor < first)
        finding_refuses(checker,
                        finding(checker, RULE_SERVICES_RANGE_REQUIRED, FACTS(version, range),
                                "%s, and GKE provides the Service range only from 1.%d. Set "
                                "ip_range_services, or a newer version.",
                                fact_clause(checker, version), first),
                        version);
}

/* One input gives the start of both kinds of window. */
static void check_window_kind(Checker *checker)
{
    const Fact *start =
        fact_cluster(checker, "maintenancePolicy.window.dailyMaintenanceWindow.startTime");
    const Fact *end = fact_input(checker, "maintenance_end_time");
    int64_t instant = 0;
    if (!fact_input(checker, "maintenance_start_time")->setting ||
        !clock_parse(start->text, &instant))
        return;
    Diag *diag = finding(checker, RULE_MAINTENANCE_WINDOW,
                         FACTS(start, end, fact_input(checker, "maintenance_recurrence")),
                         "A window recurs only when both maintenance_end_time and "
                         "maintenance_recurrence are set. Otherwise it is daily, and starts at a "
                         "time such as \"05:00\", not %s. Set both, or write the time alone.",
                         fact_value(checker, start));
    finding_refuses(checker, diag, start);
}

static void check_windows_pool(Checker *checker, const Resource *pool)
{
    const Fact *image = fact_field(checker, pool, "config.imageType");
    if (!image->text || strncasecmp(image->text, "WINDOWS", 7) == 0 ||
        !text_equal(fact_blame(checker, image).input, "windows_node_pools"))
        return;
    Advice advice = remedy_set(checker, pool, image->path, "\"WINDOWS_LTSC_CONTAINERD\"");
    remedy_attach(checker,
                  finding_graded(checker, RULE_MISSING_PREREQUISITE, SEVERITY_WARNING, FACTS(image),
                                 "%s, also in windows_node_pools, so these nodes run Linux.%s",
                                 fact_clause(checker, image), advice.sentence),
                  advice);
}

/* node_pools has a pool by default, so an empty list is the user's doing. */
static void check_some_pool(Checker *checker)
{
    const Fact *listed = fact_input(checker, "node_pools");
    const Fact *automatic = fact_cluster(checker, "autoscaling.enableNodeAutoprovisioning");
    if (listed->json && !listed->on && !checker->pools.count && !checker->more_pools &&
        checker->cluster->remove_default_pool && !automatic->on &&
        !fact_is_unknown(checker, automatic))
        finding(checker, RULE_NO_SYSTEM_POOL,
                FACTS(listed, fact_input(checker, "remove_default_node_pool")),
                "node_pools is empty and the default pool is removed, so the cluster has no nodes "
                "unless another directory adds a pool.");
}

void check_setting_inputs(Checker *checker)
{
    if (!checker->cluster)
        return;
    check_not_blank(checker, "project_id");
    check_not_blank(checker, "name");
    pass_over_workload_pool(checker);
    check_unused_account(checker);
    check_tpu_rule(checker);
    check_services_range(checker);
    check_window_kind(checker);
    VEC_EACH(pool, &checker->pools)
        check_windows_pool(checker, *pool);
    check_some_pool(checker);
}
