/* gke-node-pool, and the pools that gke-standard-cluster lists. */
#include "render/modules/mirror.h"

#include <string.h>

#include "catalog/inputs_modules.h"
#include "render/modules/modules.h"
#include "render/names.h"
#include "resource/kinds.h"
#include "resource/lookup.h"
#include "resource/suffix.h"

/* The provider's suffix is shorter after a long prefix, so that the name fits 40 characters. */
enum { LONG_PREFIX = 14, SUFFIX_DIGITS = 26, SHORT_SUFFIX_DIGITS = 9 };

/* With autoscaling, node_count is only where the pool starts: holding it there would fight GKE. */
static void put_size(Draft pool, Term *scope)
{
    Term *autoscaling = term_member(scope, "autoscaling");
    Term *scaled = mirror_presence(autoscaling);
    Term *count = term_member(scope, "node_count");
    Term *initial = term_member(scope, "initial_node_count");
    bool counted = count->given && count->value->kind != VALUE_NULL;
    Term *start = counted ? count : term_choose(term_not_null(initial), initial, count);

    draft_put(pool, "initialNodeCount", start, AS_INT);
    term_skip(initial, count, "node_count takes its place");
    draft_put(draft_when(pool, term_not(scaled), NULL), "nodeCount", count, AS_INT);
    draft_put(pool, "autoscaling.enabled", scaled, AS_BOOL);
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

static void name_pool(Draft pool, Term *scope, Term *cluster)
{
    Render *render = pool.render;
    Term *name = term_member(scope, "name");
    Term *prefix =
        term_or_set(term_member(scope, "name_prefix"), term_text(render->arena, "terraform-"));
    bool generated = term_holds(term_not(name));
    if (generated) /* the suffix follows */
        name = term_format("%x", TERMS(prefix));
    term_skip(prefix, name, "name takes its place");
    draft_put(pool, "name", name, AS_TEXT);
    draft_note_part(pool, PART_NAME, term_member(scope, "name"));
    draft_identify(pool, term_format("%/nodePools/%", TERMS(cluster, name)));
    if (generated && pool.resource->id)
        suffix_name_pool(
            render->arena, render->world, pool.resource, term_string(cluster), term_string(prefix),
            strlen(term_string(prefix)) > LONG_PREFIX ? SHORT_SUFFIX_DIGITS : SUFFIX_DIGITS);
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
    name_pool(pool, scope, cluster);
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
