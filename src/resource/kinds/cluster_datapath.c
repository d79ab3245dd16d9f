/*
 * The move of a running cluster to Dataplane V2, and back while it is under way. The conditions are
 * those of Google's page "Migrate VPC-native clusters to GKE Dataplane V2".
 */
#include "resource/compare.h"
#include "resource/kinds/cluster_refine.h"
#include "resource/same.h"

#define DATAPATH "networkConfig.datapathProvider"
#define LEAST_CONTROL_PLANE "1.35.3-gke.1155000"
#define LEAST_POOL "1.35.1-gke.1516000"

static void refuse(Arena *arena, Change *change, const char *path, const char *detail)
{
    change_notice(arena, change, path, "dataplane-migration",
                  "The move to Dataplane V2 does not allow this", "%s", detail)
        ->severity = SEVERITY_ERROR;
}

static void check_start(Arena *arena, Change *change)
{
    const json_t *pools = json_at(change->live, "nodePools");
    if (json_true_at(change->live, "networkPolicy.enabled"))
        refuse(arena, change, DATAPATH,
               "GKE cannot migrate a cluster that enforces network policy with Calico. First apply "
               "network_policy = false, and then change datapath_provider.");
    for (size_t i = 0; i < json_array_size(pools); i++) {
        const json_t *pool = json_array_get(pools, i);
        if (gke_version_compare(json_text_at(pool, "version"), LEAST_POOL) >= 0)
            continue;
        refuse(arena, change, DATAPATH,
               text_format(arena,
                           "The pool \"%s\" runs %s, and every pool must run " LEAST_POOL " or "
                           "later. Upgrade the pools, and then change datapath_provider.",
                           json_text_at(pool, "name"), json_text_at(pool, "version")));
        return;
    }
}

/* Whether the difference cannot be sent until the move is complete. */
static bool must_wait(const Difference *difference, bool under_way)
{
    for (const char *const *path =
             WORDS("networkConfig.enableFqdnNetworkPolicy", "networkConfig.enableMultiNetworking",
                   "networkConfig.enableCiliumClusterwideNetworkPolicy",
                   "networkConfig.inTransitEncryptionConfig",
                   "monitoringConfig.advancedDatapathObservabilityConfig");
         *path; path++)
        if (field_within(difference->path, *path))
            return !json_is_zero(difference->after);
    return under_way && !text_equal(difference->path, DATAPATH) &&
           (field_within(difference->path, "networkConfig") ||
            field_within(difference->path, "addonsConfig.dnsCacheConfig"));
}

void cluster_refine_datapath(Arena *arena, Change *change)
{
    Difference *datapath = differences_find(&change->differences, DATAPATH);
    const char *version = json_text_at(change->live, "currentMasterVersion");
    bool under_way = text_starts(json_text_at(change->live, DATAPATH), "MIGRATE_TO_");
    bool starts = datapath && text_equal(json_string_value(datapath->after), "ADVANCED_DATAPATH") &&
                  version && gke_version_compare(version, LEAST_CONTROL_PLANE) >= 0 &&
                  !json_is_true(json_at(change->live, "ipAllocationPolicy.useRoutes"));
    if (datapath && (starts || under_way)) {
        datapath->impact = IMPACT_ROLLS_NODES;
        if (!starts && !datapath->pending)
            datapath->after = json_new_text(arena, "LEGACY_DATAPATH");
    }
    if (differences_impact(&change->differences) >= IMPACT_REPLACES || !(starts || under_way))
        return;
    if (starts)
        check_start(arena, change);
    VEC_EACH(difference, &change->differences)
        if (must_wait(difference, under_way))
            refuse(arena, change, difference->path,
                   text_format(arena, "%s can be changed only when the move is complete.",
                               change_input(change, difference->path)));
}
