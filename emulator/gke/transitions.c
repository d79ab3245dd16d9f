/*
 * Updates that Google's pages rule out, given what the cluster or pool has. The words of the real
 * refusals are not known.
 */
#include "emulator/gke/transitions.h"

#define DATAPATH "networkConfig.datapathProvider"

static bool check_migration(Call *call, const Cluster *cluster, const json_t *before)
{
    const char *from = tree_text_or(before, DATAPATH, "LEGACY_DATAPATH");
    const char *to = tree_text_or(cluster->json, DATAPATH, "LEGACY_DATAPATH");
    const char *id;
    json_t *pool;

    if (text_equal(from, to) && text_starts(from, "MIGRATE_") &&
        !json_equal(json_at(before, "networkConfig"), json_at(cluster->json, "networkConfig")))
        return call_refuse(call, "The network configuration is locked during a migration.");
    if (text_equal(from, "ADVANCED_DATAPATH") && !text_equal(from, to))
        return call_refuse(call, "Dataplane V2 cannot be switched off.");
    if (text_equal(from, to) || !text_equal(to, "ADVANCED_DATAPATH"))
        return true;
    if (version_compare(json_text_at(before, "currentMasterVersion"), "1.35.3-gke.1155000") < 0)
        return call_refuse(call, "The control plane is too old to migrate to Dataplane V2.");
    json_object_foreach(pools_of(call, cluster->name), id, pool)
        if (version_compare(json_text_at(pool, "version"), "1.35.1-gke.1516000") < 0)
            return call_refuse(call, "Node pool \"%s\" is too old to migrate to Dataplane V2.", id);
    return true;
}

static bool changes(const json_t *before, const json_t *after, const char *path)
{
    return json_at(before, path) && !json_equal(json_at(before, path), json_at(after, path));
}

bool cluster_may_become(Call *call, const Cluster *cluster, const json_t *before)
{
    const char *path = "networkConfig.dnsConfig.clusterDnsScope";
    const char *scope = json_text_at(before, path);
    if (scope && !text_equal(scope, tree_text_or(cluster->json, path, scope)))
        return call_refuse(call, "The DNS scope cannot be changed.");
    if (json_at(before, "workloadIdentityConfig.workloadPool") &&
        !json_at(cluster->json, "workloadIdentityConfig.workloadPool") &&
        (json_true_at(before, "meshCertificates.enableCertificates") ||
         json_true_at(before, "workloadAltsConfig.enableAlts")))
        return call_refuse(call, "Mesh certificates and ALTS require Workload Identity.");
    return check_migration(call, cluster, before);
}

bool pool_may_become(Call *call, const json_t *pool, const json_t *before)
{
    const char *machine = json_text_at(pool, "config.machineType");
    if (changes(before, pool, "config.machineType") &&
        json_true_at(pool, "config.confidentialNodes.enabled") &&
        (text_starts(machine, "e2-") || text_starts(machine, "n1-") || text_starts(machine, "n2-")))
        return call_refuse(call, "The machine type does not support confidential nodes.");
    if (json_true_at(before, "config.gvnic.enabled") &&
        !json_true_at(pool, "config.gvnic.enabled") &&
        json_true_at(pool, "config.fastSocket.enabled"))
        return call_refuse(call, "NCCL Fast Socket requires gVNIC.");
    return true;
}
