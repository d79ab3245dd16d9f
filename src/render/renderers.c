/* Which renderer serves which module or block. */
#include "render/bastion/bastion.h"
#include "render/cluster/cluster.h"
#include "render/modules/modules.h"
#include "render/plain/plain.h"

typedef struct RendererRow {
    const char *name;
    Renderer *renderer;
} RendererRow;

/* The cluster variants have their own table, in cluster.c. */
static const RendererRow modules[] = {
    {"auth", render_auth},
    {"fleet-app-operator-permissions", render_fleet_operator},
    {"fleet-membership", render_fleet_membership},
    {"gke-autopilot-cluster", render_gke_cluster},
    {"gke-node-pool", render_gke_node_pool},
    {"gke-standard-cluster", render_gke_cluster},
    {"services", render_services},
    {"workload-identity", render_workload_identity},
    {0},
};

static const RendererRow blocks[] = {
    {"bastion", render_bastion},
    {"google_compute_firewall", render_firewall},
    {"google_compute_network", render_network},
    {"google_compute_router", render_router},
    {"google_compute_router_nat", render_nat},
    {"google_compute_subnetwork", render_subnetwork},
    {"google_project_iam_member", render_project_grant},
    {"google_project_service", render_project_service},
    {"google_service_account", render_service_account},
    {"kubernetes_config_map", render_config_map},
    {"kubernetes_config_map_v1", render_config_map},
    {"kubernetes_namespace", render_namespace},
    {"kubernetes_namespace_v1", render_namespace},
    {"kubernetes_secret", render_kubernetes_secret},
    {"kubernetes_secret_v1", render_kubernetes_secret},
    {0},
};

static Renderer *find(const RendererRow *rows, const char *name)
{
    for (; rows->name; rows++)
        if (text_equal(rows->name, name))
            return rows->renderer;
    return NULL;
}

Renderer *renderer_of_module(const char *variant)
{
    return cluster_variant(variant) ? render_cluster_call : find(modules, variant);
}

Renderer *renderer_of_block(const char *type)
{
    return find(blocks, type);
}
