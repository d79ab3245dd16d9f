/*
 * A cluster's membership of a fleet, and a role binding in one of the fleet's scopes.
 */
#include "resource/kinds.h"
#include "resource/kinds/named.h"

#define CLUSTER_LINK "endpoint.gkeCluster.resourceLink"

/* A zonal cluster's links may say "zones" for "locations". */
static bool same_cluster(const json_t *wanted, const json_t *live)
{
    SCRATCH_ARENA(scratch);
    const char *links[] = {json_string_value(wanted), json_string_value(live)};
    for (size_t i = 0; i < COUNT_OF(links); i++)
        links[i] = links[i] ? text_replace(scratch, links[i], "/zones/", "/locations/") : NULL;
    return text_equal(links[0], links[1]);
}

static const Field membership_fields[] = {
    {"endpoint", IMPACT_REPLACES, .same = same_cluster},
    {"authority", IMPACT_REPLACES, .same = same_cluster},
    {"labels", IMPACT_IN_PLACE, .flags = FIELD_SHARED_MAP},
    {0},
};

static void membership_refers(Arena *arena, const Resource *membership, Strings *ids)
{
    refer_to(arena, membership, CLUSTER_LINK, "clusters", ids);
}

/* A cluster has one membership at a time, so its old one must make way. */
static void prepare_membership(Arena *arena, World *world, Change *change)
{
    (void)arena;
    (void)world;
    if (!change->live && same_cluster(json_at(change->wanted->body, CLUSTER_LINK),
                                      json_at(change->outgoing, CLUSTER_LINK)))
        change->create_first = false;
}

static void create_membership(Arena *arena, Change *change)
{
    VEC_EACH(old, &change->doomed)
        if (!change->create_first && !text_equal((*old)->id, change->id))
            destroy_by_id(arena, change, *old);
    named_create(arena, change, "membershipId");
}

const Kind membership_kind = {
    .type = "google_gke_hub_membership",
    .noun = "fleet membership",
    .labels_at = "labels",
    .api = API_GKE_HUB,
    .pattern = "projects/{project}/locations/{location}/memberships/{membership_id}",
    .permission = "gkehub.memberships",
    .flags = KIND_GUARDED,
    .rank = RANK_WORKLOAD,
    .fields = membership_fields,
    .refers = membership_refers,
    .prepare = prepare_membership,
    .create = create_membership,
    .update = named_update,
    .destroy = destroy_by_id,
};

static const Field binding_fields[] = {
    {"", IMPACT_IN_PLACE},
    {"labels", IMPACT_IN_PLACE, .flags = FIELD_SHARED_MAP},
    {0},
};

static void create_binding(Arena *arena, Change *change)
{
    named_create(arena, change, "rbacrolebindingId");
}

const Kind scope_binding_kind = {
    .type = "google_gke_hub_scope_rbac_role_binding",
    .noun = "scope role binding",
    .api = API_GKE_HUB,
    .pattern = "projects/{project}/locations/*/scopes/{scope_id}/rbacrolebindings/*",
    .permission = "gkehub.rbacrolebindings",
    .rank = RANK_WORKLOAD,
    .fields = binding_fields,
    .create = create_binding,
    .update = named_update,
    .destroy = destroy_by_id,
};
