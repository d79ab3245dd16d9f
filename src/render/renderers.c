/* Which renderer serves which module or block. */
#include "render/bastion/bastion.h"
#include "render/cluster/cluster.h"
#include "render/modules/modules.h"
#include "render/plain/plain.h"

typedef struct RendererRow {
    const char *name;
    Renderer *renderer;
} RendererRow;

/* A call of any other family is left to Terraform. */
static Renderer *const families[FAMILY_COUNT] = {
    [FAMILY_CLASSIC] = render_cluster_call,
    [FAMILY_GKE_CLUSTER] = render_gke_cluster,
    [FAMILY_GKE_POOL] = render_gke_node_pool,
    [FAMILY_AUTH] = render_auth,
    [FAMILY_FLEET_MEMBERSHIP] = render_fleet_membership,
    [FAMILY_FLEET_OPERATOR] = render_fleet_operator,
    [FAMILY_SERVICES] = render_services,
    [FAMILY_WORKLOAD_IDENTITY] = render_workload_identity,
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

Renderer *renderer_of_variant(const Variant *variant)
{
    return families[variant->family];
}

Renderer *renderer_of_block(const char *type)
{
    for (const RendererRow *row = blocks; row->name; row++)
        if (text_equal(row->name, type))
            return row->renderer;
    return NULL;
}
