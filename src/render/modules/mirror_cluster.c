/* gke-standard-cluster and gke-autopilot-cluster: what takes more than a row. */
#include "render/modules/mirror.h"

#include "catalog/inputs_modules.h"
#include "config/address.h"
#include "render/cluster/cluster.h"
#include "render/modules/modules.h"
#include "render/names.h"
#include "render/provider/common.h"
#include "resource/kinds.h"

static void put_named(Draft draft, const char *input)
{
    draft_put_named(draft, &gke_cluster_inputs, input, draft.render->inputs);
}

static void put_network(Draft draft, Term *project, Term *location)
{
    Render *render = draft.render;
    Term *region = cluster_region_of(location);
    Term *network =
        term_or_set(render_input(render, "network"), term_text(render->arena, "default"));
    draft_note_part(draft, PART_NETWORK, network);
    draft_note_part(draft, PART_SUBNETWORK, render_input(render, "subnetwork"));
    draft_put(draft, "network", name_compute_path(network, project, NULL, "networks"), AS_TEXT);
    draft_put(draft, "subnetwork",
              name_compute_path(render_input(render, "subnetwork"), project, region, "subnetworks"),
              AS_TEXT);
    draft_put(draft, "ipAllocationPolicy.useIpAliases",
              cluster_create_only(mirror_presence(render_input(render, "ip_allocation_policy"))),
              AS_BOOL);
    provider_put_zones(draft, term_if_set(render_input(render, "node_locations")), location);
}

static void put_endpoints(Draft draft)
{
    Render *render = draft.render;
    Arena *arena = render->arena;
    Term *enabled =
        render_input(render, "control_plane_endpoints_config.ip_endpoints_config.enabled");
    /* In a block that is there, the provider takes null for false. */
    Term *block = render_input(render, "control_plane_endpoints_config.ip_endpoints_config");
    if (term_holds(mirror_presence(block)))
        enabled = term_unless_null(enabled, term_bool(arena, false));
    Draft addressed = provider_put_ip_endpoints(draft, enabled);
    Term *private_only = render_input(render, "private_cluster_config.enable_private_endpoint");
    draft_put_initial(addressed, IP_ENDPOINTS "enablePublicEndpoint", private_only,
                      term_bool(arena, false), AS_NEGATED);
    term_use(private_only);
    draft_put_rows(addressed, &gke_cluster_inputs, GROUP_PRIVATE_ENDPOINT, render->inputs);
    draft_put(addressed, IP_ENDPOINTS "authorizedNetworksConfig.enabled",
              mirror_presence(render_input(render, "master_authorized_networks_config")), AS_BOOL);
    draft_put(addressed, IP_ENDPOINTS "authorizedNetworksConfig.cidrBlocks",
              render_input(render, "master_authorized_networks_config.cidr_blocks"), AS_CAMEL);

    Term *range = render_input(render, "private_cluster_config.master_ipv4_cidr_block");
    draft_put(
        draft_when(draft, range, NULL), "privateClusterConfig.enablePrivateNodes",
        cluster_create_only(render_input(render, "private_cluster_config.enable_private_nodes")),
        AS_BOOL);
}

static Term *resource_limit(Term *item, void *unused)
{
    (void)unused;
    return term_merge(
        TERMS(term_entry("resourceType", term_member(item, "resource_type")),
              term_entry("minimum", term_format("%", TERMS(term_member(item, "minimum")))),
              term_entry("maximum", term_format("%", TERMS(term_member(item, "maximum"))))));
}

static void put_settings(Draft draft)
{
    Render *render = draft.render;
    provider_put_version(draft, render_input(render, "min_master_version"));
    Term *exclusions = render_input(render, "maintenance_policy.maintenance_exclusion");
    if (exclusions->value->kind != VALUE_NULL) /* an empty list is read too */
        exclusions = term_merge(TERMS(exclusions, provider_exclusions(exclusions)));
    draft_put(draft, "maintenancePolicy.window.maintenanceExclusions", exclusions, AS_JSON);
    draft_put(draft, "autoscaling.resourceLimits",
              term_map(term_if_set(render_input(render, "cluster_autoscaling.resource_limits")),
                       resource_limit, NULL),
              AS_JSON);
    draft_put(draft, "authenticatorGroupsConfig.enabled",
              mirror_presence(render_input(render, "authenticator_groups_config")), AS_BOOL);

    /* An empty list switches these off, so it is sent. */
    draft_put(draft, "loggingConfig.componentConfig.enableComponents",
              render_input(render, "logging_config.enable_components"), AS_JSON);
    draft_put(draft, "monitoringConfig.componentConfig.enableComponents",
              render_input(render, "monitoring_config.enable_components"), AS_JSON);
}

static void put_mode(Draft draft)
{
    Render *render = draft.render;
    Term *autopilot = term_bool(render->arena, render->autopilot);
    draft_put(draft, "autopilot.enabled", autopilot, AS_BOOL);
    mirror_put_node_config(draft, render->inputs, "nodeConfig");
    if (render->autopilot) {
        draft_put(draft, "shieldedNodes.enabled", cluster_create_only(autopilot), AS_BOOL);
        draft_put(draft, "networkConfig.enableIntraNodeVisibility", cluster_create_only(autopilot),
                  AS_BOOL);
        return;
    }
    Term *remove = render_input(render, "remove_default_node_pool");
    put_named(draft, "initial_node_count");
    draft_trace(draft, "removeDefaultPool", remove);
    draft.resource->remove_default_pool = term_holds(remove);
    term_use(render_input(render, "node_version"));
    VEC_PUSH(render->arena, &draft.resource->lifecycle.ignored, "resourceLabels.asmv");
}

/* Terraform cannot evaluate this input. Each entry is a pool of its own here, so it can change. */
static void render_listed_pools(Render *render, Term *cluster)
{
    Arena *arena = render->arena;
    Term *list = render_input(render, "node_pool");
    if (term_is_unknown(list))
        render_unlisted(render, list);
    for (size_t i = 0; i < term_count(list); i++) {
        Term *entry = term_item(list, i);
        Term *key = term_or_set(term_member(entry, "name"), term_member(entry, "name_prefix"));
        if (term_is_unknown(key)) {
            render_unlisted(render, term_derive(NULL, TERMS(key, entry)));
            continue;
        }
        const char *block = "google_container_node_pool.node_pool";
        Resource *pool = mirror_render_pool(render,
                                            term_holds(key) && !key->value->sensitive
                                                ? address_with_key(arena, block, term_string(key))
                                                : text_format(arena, "%s[%zu]", block, i),
                                            entry, cluster);
        pool->range = entry->range.source ? entry->range : pool->range;
        term_skip(entry, NULL, "a listed pool belongs to this cluster");
    }
}

void render_gke_cluster(Render *render)
{
    Term *project = mirror_setting(render, "project_id", WORDS("project"));
    Term *location = mirror_location(render, project, render_input(render, "name"));
    Term *id = term_format("projects/%/locations/%/clusters/%",
                           TERMS(project, location, render_input(render, "name")));

    Draft draft = draft_new(render, &cluster_kind, "google_container_cluster.main");
    draft.resource->version = variant_api(render->bound->variant);
    draft_identify(draft, id);
    draft_note_part(draft, PART_PROJECT, project);
    draft_note_part(draft, PART_LOCATION, location);
    draft_note_part(draft, PART_NAME, render_input(render, "name"));
    mirror_put_rows(draft, &gke_cluster_inputs, render->inputs);
    put_network(draft, project, location);
    put_endpoints(draft);
    put_settings(draft);
    put_mode(draft);

    /* The provider protects a cluster unless it is told not to. */
    Term *protection = render_input(render, "deletion_protection");
    draft_trace(draft, "deletionProtection", protection);
    draft.resource->lifecycle.deletion_protection = !term_holds(term_equals(protection, "false"));
    draft_timeouts(draft, render_input(render, "timeouts"), "40m");

    mirror_state_cluster(render, draft_finish(draft), id);
    render_output(render, "location", location);
    render_listed_pools(render, id);
}
