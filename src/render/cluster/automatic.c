/* Nodes that GKE adds by itself: auto-provisioned pools, and all of Autopilot's. */
#include "render/cluster/cluster.h"

#define NEW_POOLS "autoscaling.autoprovisioningNodePoolDefaults."

static void put_limit(Draft draft, size_t index, Term *type, Term *minimum, Term *maximum)
{
    Draft limit = draft_within(
        draft, text_format(draft.render->arena, "autoscaling.resourceLimits.%zu", index));
    draft_put(limit, "resourceType", type, AS_TEXT);
    draft_put(limit, "minimum", minimum, AS_INT64);
    draft_put(limit, "maximum", maximum, AS_INT64);
}

static void put_limits(Cluster *cluster, Draft draft)
{
    Term *config = cluster_input(cluster, "cluster_autoscaling");
    Term *gpus = term_member(config, "gpu_resources");
    draft =
        draft_when(draft, term_member(config, "enabled"), "cluster_autoscaling.enabled is false");

    draft_trace(draft, "autoscaling.resourceLimits",
                term_derive(gpus->value, TERMS(term_member(config, "max_cpu_cores"), gpus)));
    put_limit(draft, 0, term_text(cluster->arena, "cpu"), term_member(config, "min_cpu_cores"),
              term_member(config, "max_cpu_cores"));
    put_limit(draft, 1, term_text(cluster->arena, "memory"), term_member(config, "min_memory_gb"),
              term_member(config, "max_memory_gb"));
    for (size_t i = 0; i < term_count(gpus); i++) {
        Term *gpu = term_item(gpus, i);
        put_limit(draft, i + 2, term_member(gpu, "resource_type"), term_member(gpu, "minimum"),
                  term_member(gpu, "maximum"));
    }
}

/* For a field that releases before `version` did not send. */
static Term *since(const Cluster *cluster, const char *version, Term *term)
{
    return cluster_before(cluster, version) ? cluster_create_only(term) : term;
}

static void put_pool_defaults(Cluster *cluster, Draft draft)
{
    draft_put_rows(draft, &cluster_inputs, GROUP_AUTOPROVISIONING, cluster->render->inputs);
    Term *account = term_unless_null(cluster->account, term_text(cluster->arena, "default"));
    draft_put(draft, NEW_POOLS "serviceAccount", since(cluster, "18.0", account), AS_TEXT);
    draft_put(draft, NEW_POOLS "minCpuPlatform",
              cluster_create_only(term_text(cluster->arena, "automatic")), AS_TEXT);
}

/* `targeted`: whether firewall rules look for the cluster's tag. */
static void put_node_config(Cluster *cluster, Draft draft, Term *targeted)
{
    Term *none = term_text(cluster->arena, NULL);
    bool adds_tag =
        !cluster_before(cluster, variant_is(cluster->variant, VARIANT_AUTOPILOT) ? "31.1" : "34.0");
    Term *own = adds_tag ? term_choose(targeted, cluster->tag, none) : none;
    Term *tags = term_concat(TERMS(cluster_input(cluster, "network_tags"), term_list(TERMS(own))));
    draft_put(draft, "nodePoolAutoConfig.networkTags.tags", term_if_set(tags), AS_JSON);
    draft_put_rows(draft, &cluster_inputs, GROUP_AUTOMATIC_NODES, cluster->render->inputs);
}

static void render_autopilot(Cluster *cluster, Draft draft)
{
    Term *customised = term_any(TERMS(cluster_input(cluster, "create_service_account"),
                                      cluster_input(cluster, "service_account"),
                                      term_not_null(cluster_input(cluster, "boot_disk_kms_key"))));
    if (!cluster_before(cluster, "25.0"))
        put_pool_defaults(cluster, draft_when(draft, customised, NULL));
    put_node_config(cluster, draft,
                    term_any(TERMS(cluster_input(cluster, "add_cluster_firewall_rules"),
                                   cluster_input(cluster, "add_master_webhook_firewall_rules"),
                                   cluster_input(cluster, "add_shadow_firewall_rules"))));
}

static void render_standard(Cluster *cluster, Draft draft)
{
    Term *on =
        term_any(TERMS(cluster_input(cluster, "cluster_autoscaling.enabled"),
                       cluster_input(cluster, "cluster_autoscaling.enable_default_compute_class")));
    Draft automatic = draft_when(
        draft, on,
        "it reaches only auto-provisioned pools, and cluster_autoscaling.enabled is false");

    put_limits(cluster, draft);
    put_pool_defaults(cluster, automatic);
    draft_put(automatic, NEW_POOLS "oauthScopes",
              since(cluster, "18.0", term_if_set(cluster_common_scopes(cluster))), AS_JSON);
    put_node_config(cluster, automatic, cluster_input(cluster, "add_cluster_firewall_rules"));

    Term *cgroup = cluster_input(cluster, "node_pools_cgroup_mode.all");
    draft_put(draft_when(automatic, term_not(term_equals(cgroup, "CGROUP_MODE_UNSPECIFIED")), NULL),
              "nodePoolAutoConfig.linuxNodeConfig.cgroupMode", since(cluster, "39.0", cgroup),
              AS_TEXT);
}

void cluster_render_automatic_nodes(Cluster *cluster, Draft draft)
{
    if (variant_is(cluster->variant, VARIANT_AUTOPILOT))
        render_autopilot(cluster, draft);
    else
        render_standard(cluster, draft);
}
