#include "emulator/gke/cluster.h"

#include "emulator/core/schema.h"

bool gke_locate(Call *call)
{
    Strings parts = text_split(call->arena, call->name, '/');
    const char *location = parts.items[3];
    bool is_list = parts.count == 5 && text_equal(call->method, "GET");

    parts.items[2] = "locations";
    call->name = strings_join(call->arena, &parts, "/");
    if (!call->project)
        return call_refuse(call, "Must specify a project.");
    if (region_of(call, location) || (is_list && text_equal(location, "-")))
        return true;
    return call_refuse(call, "Location \"%s\" does not exist.", location);
}

const char *gke_link(Call *call, const char *name)
{
    Strings parts = text_split(call->arena, name, '/');
    if (parts.count > 3 && !region_zones(call, parts.items[3]))
        parts.items[2] = "zones";
    return call_format(call, "https://container.googleapis.com/v1/%s",
                       strings_join(call->arena, &parts, "/"));
}

static Cluster cluster_at(Call *call, const char *project, const char *location, const char *id)
{
    return (Cluster){
        .name = call_format(call, "projects/%s/locations/%s/clusters/%s", project, location, id),
        .project = project,
        .location = location,
        .region = region_of(call, location),
    };
}

bool cluster_open(Call *call, Cluster *cluster)
{
    if (!gke_locate(call))
        return false;
    Strings parts = text_split(call->arena, call->name, '/');
    *cluster = cluster_at(call, call->project, parts.items[3], parts.items[5]);
    cluster->json = json_clone(call->arena, store_get(call->cloud, cluster->name));
    if (!cluster->json)
        call_fail(
            call, PROBLEM_NOT_FOUND, "Not found: %s.",
            text_after(gke_link(call, cluster->name), "https://container.googleapis.com/v1/"));
    return cluster->json != NULL;
}

/* Takes the pools out of a create request. NULL, with an error, if it describes them wrongly. */
static json_t *take_pools(Call *call, json_t *json)
{
    json_t *pools = json_clone(call->arena, json_at(json, "nodePools"));
    json_t *config = json_at(json, "nodeConfig");
    json_t *count = json_at(json, "initialNodeCount");

    if (pools && (config || count))
        return call_fail(call, PROBLEM_INVALID,
                         "It's invalid to specify both cluster.initial_node_count or "
                         "cluster.node_config and a node pool. Please only provide a node pool.");
    if (!pools && !count && !json_true_at(json, "autopilot.enabled"))
        return call_fail(call, PROBLEM_INVALID,
                         "Cluster.initial_node_count must be greater than zero.");
    if (!pools)
        pools = json_build(call->arena, "[{s:s,s:O*,s:O*}]", "name", "default-pool", "config",
                           config, "initialNodeCount", count);
    json_remove(json, "nodePools");
    json_remove(json, "nodeConfig");
    return pools;
}

/* Notes in the job all that a create request makes. */
static bool build(Call *call, Cluster *cluster, const Job *job)
{
    json_t *pools = take_pools(call, cluster->json);
    json_t *pool;
    size_t i;

    if (!name_is_label(json_text_at(cluster->json, "name"), 40))
        return call_refuse(call, "Invalid value for field 'cluster.name'. It must be at most 40 "
                                 "lowercase letters, digits and hyphens, start with a letter and "
                                 "not end with a hyphen.");
    if (!pools || !cluster_fill(call, cluster) || !cluster_check(call, cluster))
        return false;
    json_object_set(job->done, cluster->name, cluster->json);
    json_array_foreach(pools, i, pool)
        if (!pool_add(call, cluster, pool, job))
            return false;
    ranges_claim(call, cluster, true);
    return true;
}

json_t *cluster_create(Call *call)
{
    if (!gke_locate(call))
        return NULL;
    Cluster cluster = cluster_at(call, call->project, call_part(call, "locations"),
                                 tree_text_or(call->body, "cluster.name", ""));
    cluster.json = json_object_at(call->body, "cluster");
    if (store_get(call->cloud, cluster.name))
        return call_fail(call, PROBLEM_EXISTS, "Already exists: %s.", cluster.name);

    Job job = job_new(call, JOB_GKE, "CREATE_CLUSTER", cluster.name, 360);
    return build(call, &cluster, &job) ? gke_start_creating(call, &job) : NULL;
}

json_t *cluster_delete(Call *call)
{
    Cluster cluster;
    const char *id;
    json_t *pool;

    if (!cluster_open(call, &cluster) || !operation_may_start(call, &cluster, cluster.name))
        return NULL;
    Job job = job_new(call, JOB_GKE, "DELETE_CLUSTER", cluster.name, 240);
    json_t *pools = pools_of(call, cluster.name);
    json_object_foreach(pools, id, pool)
        pool_remove(call, &cluster, pool, &job);
    json_object_set(job.done, cluster.name, json_null());
    ranges_claim(call, &cluster, false);
    return gke_operation_start(call, &job, NULL);
}

static bool locate_item(Call *call, const json_t *item, Cluster *cluster)
{
    const char *project = project_find(call, json_text_at(item, "project"));
    const char *location = tree_text_or(item, "location", "");
    if (!project || !region_of(call, location))
        return false;
    *cluster = cluster_at(call, project, location, tree_text_or(item, "cluster.name", ""));
    return true;
}

bool cluster_seed(Call *call, const json_t *item)
{
    Cluster cluster;
    if (!locate_item(call, item, &cluster))
        return call_refuse(call, "A cluster's project or location is not in the world.");
    cluster.json = schema_read(call, "container.Cluster", json_at(item, "cluster"));
    if (!cluster.json)
        return false;
    bool bare = !json_at(cluster.json, "nodePools") && !json_at(cluster.json, "initialNodeCount");
    if (bare)
        json_put_int(cluster.json, "initialNodeCount", 1);

    Job job = job_new(call, JOB_GKE, "CREATE_CLUSTER", cluster.name, 0);
    if (!build(call, &cluster, &job))
        return false;
    job_skip(call->cloud, &job);
    return true;
}

static void assume_ranges(Call *call, const Cluster *cluster, const char *subnetwork,
                          const json_t *holder, const char *path)
{
    Strings ranges = json_strings_at(call->arena, holder, path);
    VEC_EACH(range, &ranges)
        ranges_find(call, cluster, subnetwork, *range);
}

/* Looking things up is what makes them. What cannot be made is for the real request to report. */
bool cluster_assume_for(Call *call, const json_t *item)
{
    Call *trial = call_new(call->arena, call->cloud, "POST", "");
    Cluster cluster;
    json_t *entry;
    size_t i;

    if (!call->cloud->assume || !locate_item(trial, item, &cluster))
        return true;
    cluster.json = json_clone(call->arena, json_at(item, "cluster"));
    if (!json_is_object(cluster.json) || !ranges_fill(trial, &cluster))
        return true;
    const json_t *policy = json_at(item, "cluster.ipAllocationPolicy");
    assume_ranges(trial, &cluster, NULL, policy, "additionalPodRangesConfig.podRangeNames");
    json_array_foreach(json_at(policy, "additionalIpRangesConfigs"), i, entry)
        assume_ranges(trial, &cluster, json_text_at(entry, "subnetwork"), entry,
                      "podIpv4RangeNames");
    json_array_foreach(json_at(item, "cluster.nodePools"), i, entry) {
        const char *range = json_text_at(entry, "networkConfig.podRange");
        if (!text_empty(range) && !json_true_at(entry, "networkConfig.createPodRange"))
            ranges_find(trial, &cluster, NULL, range);
    }
    return true;
}
