/* Which renderer serves which module or block. */
#include "render/bastion/bastion.h"
#include "render/cluster/cluster.h"
#include "render/modules/modules.h"
#include "render/plain/plain.h"
#include "render/provider/provider.h"
#include "resource/kinds.h"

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

/* The plain resources that need more than their kind's descriptor. */
static const struct {
    const Kind *kind;
    Renderer *renderer;
} blocks[] = {
    {&cluster_kind, render_container_cluster},
    {&config_map_kind, render_config_map},
    {&firewall_kind, render_firewall},
    {&kubernetes_secret_kind, render_kubernetes_secret},
    {&namespace_kind, render_namespace},
    {&node_pool_kind, render_container_node_pool},
    {&project_grant_kind, render_project_grant},
    {&project_service_kind, render_project_service},
    {&service_account_kind, render_service_account},
    {&subnetwork_kind, render_subnetwork},
};

Renderer *renderer_of_variant(const Variant *variant)
{
    return families[variant->family];
}

Renderer *renderer_of_block(const char *type)
{
    const Kind *kind = kind_named(type);
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (blocks[i].kind == kind)
            return blocks[i].renderer;
    if (kind && kind->arguments)
        return render_plain;
    return text_equal(type, "bastion") ? render_bastion : NULL;
}
