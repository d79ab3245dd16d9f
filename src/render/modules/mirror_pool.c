/* gke-node-pool, and the pools that gke-standard-cluster lists. */
#include "render/modules/mirror.h"

#include "catalog/inputs_modules.h"
#include "render/modules/modules.h"
#include "render/names.h"
#include "render/provider/common.h"
#include "resource/kinds.h"
#include "resource/lookup.h"

/* node_count has a default here, so only one that is given comes before initial_node_count. */
static void put_size(Draft pool, Term *scope)
{
    Term *autoscaling = term_member(scope, "autoscaling");
    Term *count = term_member(scope, "node_count");
    Term *initial = term_member(scope, "initial_node_count");
    bool counted = count->given && count->value->kind != VALUE_NULL;
    Term *start = counted ? count : term_choose(term_not_null(initial), initial, count);

    provider_put_size(pool, scope, start, mirror_presence(autoscaling));
    for (const char *const *limit = WORDS("min", "max"); *limit; limit++) {
        const char *total = text_format(scope->arena, "total_%s_node_count", *limit);
        Draft per_zone = draft_when(pool, term_not(term_not_null(term_member(autoscaling, total))),
                                    text_format(scope->arena, "%s takes its place", total));
        draft_put_named(per_zone, &gke_pool_inputs,
                        text_format(scope->arena, "autoscaling.%s_node_count", *limit), scope);
    }
}

static Term *pod_network(Term *item, void *unused)
{
    (void)unused;
    Term *limit = term_format("%", TERMS(term_member(item, "max_pods_per_node")));
    return term_merge(
        TERMS(term_entry("subnetwork", term_member(item, "subnetwork")),
              term_entry("secondaryPodRange", term_member(item, "secondary_pod_range")),
              term_entry("maxPodsPerNode", term_entry("maxPodsPerNode", limit))));
}

/* gke-standard-cluster takes one of each kind, and gke-node-pool a list. */
static Term *networks(Term *scope, const char *name)
{
    Term *given = term_member(term_member(scope, "network_config"), name);
    return value_is_mapping(given->value) ? term_list(TERMS(given)) : term_if_set(given);
}

Resource *mirror_render_pool(Render *render, const char *address, Term *scope, Term *cluster)
{
    Draft pool = draft_new(render, &node_pool_kind, address);
    pool.resource->version = variant_api(render->bound->variant);
    mirror_put_rows(pool, &gke_pool_inputs, scope);
    mirror_put_node_config(pool, scope, "config");
    put_size(pool, scope);
    draft_put(pool, "networkConfig.additionalNodeNetworkConfigs",
              networks(scope, "additional_node_network_configs"), AS_CAMEL);
    draft_put(pool, "networkConfig.additionalPodNetworkConfigs",
              term_map(networks(scope, "additional_pod_network_configs"), pod_network, NULL),
              AS_JSON);
    draft_timeouts(pool, render_input(render, "timeouts"), "30m");
    provider_put_name(pool, scope, cluster);
    return draft_finish(pool);
}

static Term *group_link(Term *manager, void *unused)
{
    (void)unused;
    return term_text(manager->arena, text_replace(manager->arena, term_string(manager),
                                                  "/instanceGroupManagers/", "/instanceGroups/"));
}

void render_gke_node_pool(Render *render)
{
    Arena *arena = render->arena;
    Term *project = term_use(mirror_setting(render, "project_id", WORDS("project")));
    Term *named = render_input(render, "cluster");
    Term *location = term_use(mirror_location(render, project, named));
    Term *cluster = name_cluster_id(project, location, named);
    Resource *pool =
        mirror_render_pool(render, "google_container_node_pool.main", render->inputs, cluster);
    Draft noted = {render, pool};
    draft_note_part(noted, PART_PROJECT, name_cluster_part(named, "projects", project));
    draft_note_part(noted, PART_LOCATION, name_cluster_part(named, "locations", location));
    draft_note_part(noted, PART_CLUSTER, named);

    Reading live = lookup_lasting(arena, render->world, pool);
    Term *name = render_input(render, "name");
    if (term_holds(term_not(name)))
        name = render_live(render, live, "name", term_text(arena, ""));
    Term *managers = render_live(render, live, "instanceGroupUrls",
                                 term_of(arena, value_string_list(arena, NULL, 0)));
    render_output(render, "id", term_format("%/nodePools/%", TERMS(cluster, name)));
    render_output(render, "instance_group_urls", managers);
    render_output(render, "managed_instance_group_urls", term_map(managers, group_link, NULL));
    render_output(render, "name", name);
}
