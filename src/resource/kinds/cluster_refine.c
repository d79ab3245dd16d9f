/*
 * Where a cluster's fields depend on one another, or on what the server makes of them.
 */
#include "resource/compare.h"
#include "resource/kinds/gke.h"
#include "resource/same.h"

/* From here on Google documents the move to Dataplane V2 on a running cluster. */
#define DATAPATH_MIGRATES_FROM "1.35.3-gke.1155000"

/* The value at `path` as the differences found so far leave it. */
static json_t *outcome(const Change *change, const char *path)
{
    const Difference *difference = differences_find(&change->differences, path);
    return difference ? difference->after : json_at(change->live, path);
}

static void drop_all_but(Change *change, const char *outer, const char *kept)
{
    size_t count = 0;
    VEC_EACH(difference, &change->differences)
        if (!field_within(difference->path, outer) || text_equal(difference->path, kept))
            change->differences.items[count++] = *difference;
    change->differences.count = count;
}

static void drop_removed(Change *change, const char *outer)
{
    size_t count = 0;
    VEC_EACH(difference, &change->differences)
        if (!field_within(difference->path, outer) || !difference->removed)
            change->differences.items[count++] = *difference;
    change->differences.count = count;
}

static void refine_endpoints(Arena *arena, Change *change)
{
    /* Without IP endpoints the server reports nothing about them. */
    if (json_is_false(json_at(change->live, IP_ENDPOINTS ".enabled")))
        change_drop(change, IP_ENDPOINTS ".privateEndpointSubnetwork");
    if (json_is_false(outcome(change, IP_ENDPOINTS ".enabled"))) {
        drop_all_but(change, IP_ENDPOINTS, IP_ENDPOINTS ".enabled");
        change_drop(change, MASTER_RANGE);
        return;
    }
    const Difference *public = differences_find(&change->differences, PUBLIC_ENDPOINT);
    if (public && !json_is_true(public->after) && json_is_true(outcome(change, GOOGLE_RANGES)) &&
        !json_at(change->wanted->body, GOOGLE_RANGES))
        change_add(arena, change, GOOGLE_RANGES, json_true(), json_false())->origin =
            resource_origin(change->wanted, PUBLIC_ENDPOINT);
}

/* These are on when present and empty, and off when absent. */
static void refine_addon(Arena *arena, Change *change, const char *addon)
{
    const char *path = text_format(arena, "%s.disabled", addon);
    if (json_at(change->live, addon))
        return;
    change_drop(change, path);
    if (json_is_false(json_at(change->wanted->body, path)) && !change_skips(change, path))
        change_add(arena, change, path, json_true(), json_false());
}

/* The server says only whether there is a client certificate, not whether one was asked for. */
static void refine_certificate(Change *change)
{
    const char *path = "masterAuth.clientCertificateConfig.issueClientCertificate";
    const Difference *difference = differences_find(&change->differences, path);
    if (difference && json_is_true(difference->after) &&
        !text_empty(json_text_at(change->live, "masterAuth.clientCertificate")))
        change_drop(change, path);
}

static void refine_impacts(Change *change)
{
    const json_t *live = change->live;
    Difference *apis = differences_find(&change->differences, "enableK8sBetaApis");
    for (size_t i = 0; apis && i < json_array_size(apis->before); i++)
        if (!json_find(apis->after, "", json_string_value(json_array_get(apis->before, i))))
            apis->impact = IMPACT_REPLACES;

    Difference *datapath = differences_find(&change->differences, "networkConfig.datapathProvider");
    const char *version = json_text_at(live, "currentMasterVersion");
    if (datapath && text_equal(json_string_value(datapath->after), "ADVANCED_DATAPATH") &&
        version && gke_version_compare(version, DATAPATH_MIGRATES_FROM) >= 0 &&
        !json_true_at(live, "networkPolicy.enabled"))
        datapath->impact = IMPACT_ROLLS_NODES;

    Difference *domain =
        differences_find(&change->differences, "networkConfig.dnsConfig.additiveVpcScopeDnsDomain");
    if (domain && json_true_at(live, "autopilot.enabled"))
        domain->impact = IMPACT_REPLACES;
}

static void refine_telemetry(Change *change)
{
    if (text_equal(json_text_at(change->wanted->body, "loggingService"), "none"))
        drop_removed(change, "loggingConfig");
    if (text_equal(json_text_at(change->wanted->body, "monitoringService"), "none"))
        drop_removed(change, "monitoringConfig");
}

/* The server keeps defaults for automatic pools, and makes some up, even while it makes none. */
static void refine_provisioning(Change *change)
{
    if (!json_is_true(outcome(change, "autoscaling.enableNodeAutoprovisioning")) &&
        !json_is_true(outcome(change, "autoscaling.defaultComputeClassConfig.enabled")))
        drop_removed(change, NODE_DEFAULTS);
}

/* The server may name a fleet's project by its number. */
static void refine_fleet(Change *change)
{
    const Difference *fleet = differences_find(&change->differences, "fleet.project");
    int64_t number;
    if (fleet && text_to_int(json_string_value(fleet->before), &number) &&
        text_contains(json_text_at(change->live, "fleet.membership"), "/memberships/") &&
        fleet->after && !text_to_int(json_string_value(fleet->after), &number))
        change_drop(change, "fleet.project");
}

static void check_skew(Arena *arena, Change *change)
{
    const Difference *upgrade = differences_find(&change->differences, "initialClusterVersion");
    const json_t *pools = json_at(change->live, "nodePools");
    long target = upgrade ? gke_version_minor(json_string_value(upgrade->after)) : 0;
    for (size_t i = 0; i < json_array_size(pools); i++) {
        const json_t *pool = json_array_get(pools, i);
        long minor = gke_version_minor(json_text_at(pool, "version"));
        if (minor == 0 || target - minor <= 2 || !json_text_at(pool, "name"))
            continue;
        Diag *notice = change_notice(
            arena, change, "initialClusterVersion", "version-skew",
            "Upgrade leaves nodes too far behind",
            "The pool \"%s\" runs 1.%ld, and nodes may be at most two minor versions older than "
            "the control plane. Upgrade the cluster and its pools to 1.%ld first.",
            json_text_at(pool, "name"), minor, minor + 2);
        notice->severity = SEVERITY_ERROR;
        return;
    }
}

static void find_built_in_pool(Arena *arena, World *world, Change *change)
{
    const char *name = cluster_built_in_pool(change);
    const json_t *pool = json_find(json_at(change->live, "nodePools"), "name", name);
    const char *id = text_format(arena, "%s/nodePools/%s", change->id, name);
    if (!pool || json_true_at(change->live, "autopilot.enabled") ||
        (!change->wanted->remove_default_pool && text_equal(name, "default-pool")) ||
        world_owned(world, HOLDER_RECORD, id) || world_owned(world, HOLDER_TERRAFORM, id))
        return;
    Difference *removal = change_add(arena, change, "removeDefaultPool", json_false(), json_true());
    if (json_int_at(pool, "initialNodeCount") > 0 || json_true_at(pool, "autoscaling.enabled"))
        removal->impact = IMPACT_MOVES_NODES;
}

void cluster_refine(Arena *arena, World *world, Change *change)
{
    refine_endpoints(arena, change);
    refine_addon(arena, change, "addonsConfig.cloudRunConfig");
    refine_addon(arena, change, "addonsConfig.istioConfig");
    refine_certificate(change);
    refine_telemetry(change);
    refine_provisioning(change);
    refine_fleet(change);
    refine_impacts(change);
    change_drop(change, "resourceLabels.asmv");
    if (!json_at(change->live, "networkConfig.network"))
        change_drop(change, "network");
    if (!json_at(change->live, "networkConfig.subnetwork"))
        change_drop(change, "subnetwork");
    change_keep_removed(arena, change, false);
    if (differences_impact(&change->differences) < IMPACT_REPLACES)
        check_skew(arena, change);
    find_built_in_pool(arena, world, change);

    bool protect = change->wanted->lifecycle.deletion_protection;
    if (change->owned && change->owned->deletion_protection != protect)
        change_add(arena, change, "deletionProtection", json_boolean(!protect),
                   json_boolean(protect));
}
