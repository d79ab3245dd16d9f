/*
 * Updates that Google's pages rule out, given what the cluster or pool has. The words of the real
 * refusals are not known.
 */
#include "emulator/gke/transitions.h"

#include <stdlib.h>
#include <string.h>

#define DATAPATH "networkConfig.datapathProvider"
#define IN_TRANSIT "networkConfig.inTransitEncryptionConfig"

static bool older(const char *version, const char *least)
{
    while (version && *least) {
        char *rest[2];
        long own = strtol(version + strcspn(version, "0123456789"), &rest[0], 10);
        long other = strtol(least + strcspn(least, "0123456789"), &rest[1], 10);
        if (own != other)
            return own < other;
        version = rest[0];
        least = rest[1];
    }
    return false;
}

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
    if (older(json_text_at(before, "currentMasterVersion"), "1.35.3-gke.1155000"))
        return call_refuse(call, "The control plane is too old to migrate to Dataplane V2.");
    json_object_foreach(pools_of(call, cluster->name), id, pool)
        if (older(json_text_at(pool, "version"), "1.35.1-gke.1516000"))
            return call_refuse(call, "Node pool \"%s\" is too old to migrate to Dataplane V2.", id);
    return true;
}

static const char *cluster_conflict(const json_t *json)
{
    bool encrypts = text_ends(json_text_at(json, IN_TRANSIT), "TRANSPARENT");
    if (encrypts && (json_true_at(json, "networkConfig.enableIntraNodeVisibility") ||
                     json_true_at(json, "networkConfig.enableFqdnNetworkPolicy")))
        return "Inter-node encryption excludes intranode visibility and FQDN network policy.";
    if (!json_at(json, "workloadIdentityConfig.workloadPool") &&
        (json_true_at(json, "meshCertificates.enableCertificates") ||
         json_true_at(json, "workloadAltsConfig.enableAlts")))
        return "Mesh certificates and ALTS require Workload Identity.";
    return NULL;
}

bool cluster_may_become(Call *call, const Cluster *cluster, const json_t *before)
{
    const char *path = "networkConfig.dnsConfig.clusterDnsScope";
    const char *scope = json_text_at(before, path);
    if (scope && !text_equal(scope, tree_text_or(cluster->json, path, scope)))
        return call_refuse(call, "The DNS scope cannot be changed.");
    if (cluster_conflict(cluster->json) && !cluster_conflict(before))
        return call_refuse(call, "%s", cluster_conflict(cluster->json));
    return check_migration(call, cluster, before);
}

static const char *pool_conflict(const json_t *pool)
{
    const char *machine = json_text_at(pool, "config.machineType");
    if (json_true_at(pool, "config.confidentialNodes.enabled") &&
        (text_starts(machine, "e2-") || text_starts(machine, "n1-") || text_starts(machine, "n2-")))
        return "The machine type does not support confidential nodes.";
    if (json_true_at(pool, "config.fastSocket.enabled") &&
        !json_true_at(pool, "config.gvnic.enabled"))
        return "NCCL Fast Socket requires gVNIC.";
    return NULL;
}

bool pool_may_become(Call *call, const json_t *pool, const json_t *before)
{
    return !pool_conflict(pool) || pool_conflict(before) ||
           call_refuse(call, "%s", pool_conflict(pool));
}
