#include "render/cluster/cluster.h"

#include <string.h>

#include "resource/kinds.h"
#include "resource/lookup.h"

Term *cluster_input(const Cluster *cluster, const char *path)
{
    return render_input(cluster->render, path);
}

bool cluster_before(const Cluster *cluster, const char *version)
{
    return release_before(cluster->render->bound->own, version);
}

Term *cluster_create_only(Term *term)
{
    Term *copy = term_derive(term->value, TERMS(term));
    copy->left = LEFT_AFTER_CREATION;
    return copy;
}

Term *cluster_subnetwork(const Cluster *cluster, Term *name)
{
    const char *path = term_string(name) ? strstr(term_string(name), "projects/") : NULL;
    if (path)
        return term_derive(value_string(cluster->arena, path), TERMS(name));
    Term *built = term_format("projects/%/regions/%/subnetworks/%",
                              TERMS(cluster->network_project, cluster->region, name));
    return term_derive(built->value, TERMS(name, built));
}

Term *cluster_region_of(Term *zone)
{
    const char *region = zone_region(zone->arena, term_string(zone));
    return region ? term_derive(value_string(zone->arena, region), TERMS(zone)) : zone;
}

static void locate(Cluster *cluster)
{
    Term *regional = cluster_input(cluster, "regional");
    Term *region = cluster_input(cluster, "region");
    Term *zone = cluster_input(cluster, "zones.0");

    cluster->project = cluster_input(cluster, "project_id");
    cluster->name = cluster_input(cluster, "name");
    cluster->location = term_choose(regional, term_if_set(region), zone);
    cluster->region = term_choose(regional, region, cluster_region_of(zone));
    cluster->id = term_format("projects/%/locations/%/clusters/%",
                              TERMS(cluster->project, cluster->location, cluster->name));
    cluster->tag = term_format("gke-%", TERMS(cluster->name));

    /* Calls often give a zonal cluster its region too, which is no mistake if the two agree. */
    if (!term_string(cluster->region) ||
        text_equal(term_string(region), term_string(cluster->region)))
        term_use(region);
    term_skip(region, regional, "a zonal cluster takes its region from the first of zones");

    Term *network = cluster_input(cluster, "network");
    cluster->network_project =
        term_or_set(cluster_input(cluster, "network_project_id"), cluster->project);
    Term *path =
        term_format("projects/%/global/networks/%", TERMS(cluster->network_project, network));
    cluster->network = term_derive(path->value, TERMS(network, path));
}

Reading cluster_live(const Cluster *cluster)
{
    const char *id = term_string(cluster->id);
    if (!id)
        return (Reading){READ_UNREAD};
    return lookup_cluster(cluster->arena, cluster->render->world, id,
                          variant_api(cluster->variant));
}

Reading cluster_lasting(const Cluster *cluster)
{
    if (cluster->lasting->state == READ_UNREAD)
        *cluster->lasting =
            lookup_lasting(cluster->arena, cluster->render->world, cluster->resource);
    return *cluster->lasting;
}

static void put_lifecycle(Cluster *cluster, Draft draft)
{
    Lifecycle *lifecycle = &draft.resource->lifecycle;
    Term *protection = cluster_input(cluster, "deletion_protection");
    draft_trace(draft, "deletionProtection", protection);
    lifecycle->deletion_protection = !term_holds(term_equals(protection, "false"));
    draft_timeouts(draft, cluster_input(cluster, "timeouts"), "45m");

    /* The service mesh sets these labels. */
    if (!variant_is(cluster->variant, VARIANT_AUTOPILOT))
        VEC_PUSH(cluster->arena, &lifecycle->ignored, "resourceLabels.asmv");
    if (!variant_is(cluster->variant, VARIANT_AUTOPILOT) && cluster_before(cluster, "30.0"))
        VEC_PUSH(cluster->arena, &lifecycle->ignored, "resourceLabels.mesh_id");
    VEC_EACH(grant, &cluster->grants)
        draft_after(draft, *grant);
}

static void note_parts(const Cluster *cluster, Draft draft)
{
    Term *regional = cluster_input(cluster, "regional");
    Term *location = cluster_input(cluster, term_holds(regional) ? "region" : "zones.0");
    draft_note_part(draft, PART_PROJECT, cluster->project);
    draft_note_part(draft, PART_NAME, cluster->name);
    draft_note_part(draft, PART_REGIONAL, regional);
    draft_note_part(draft, PART_LOCATION, term_is_unknown(regional) ? regional : location);
    draft_note_part(draft, PART_NETWORK, cluster_input(cluster, "network"));
    draft_note_part(draft, PART_SUBNETWORK, cluster_input(cluster, "subnetwork"));
    draft_note_part(draft, PART_NETWORK_PROJECT, cluster_input(cluster, "network_project_id"));
}

static void render_cluster(Cluster *cluster)
{
    Draft draft = draft_new(cluster->render, &cluster_kind, "google_container_cluster.primary");
    draft.resource->version = variant_api(cluster->variant);
    draft_identify(draft, cluster->id);
    note_parts(cluster, draft);
    draft_put_rows(draft, &cluster_inputs, GROUP_PLAIN, cluster->render->inputs);
    cluster_render_settings(cluster, draft);
    cluster_render_network(cluster, draft);
    cluster_render_automatic_nodes(cluster, draft);
    if (!variant_is(cluster->variant, VARIANT_AUTOPILOT))
        cluster_render_built_in_pool(cluster, draft);
    put_lifecycle(cluster, draft);
    cluster->resource = draft_finish(draft);
}

void render_cluster_call(Render *render)
{
    Cluster cluster = {render, render->arena, render->bound->variant};
    if (variant_is(cluster.variant, VARIANT_SAFER))
        cluster_force_safer(&cluster);

    cluster.lasting = ARENA_NEW(render->arena, Reading);
    locate(&cluster);
    cluster_render_account(&cluster);
    render_cluster(&cluster);
    cluster_render_firewalls(&cluster);
    if (!render->autopilot) {
        cluster_render_pools(&cluster);
        cluster_render_config_maps(&cluster);
    }
    cluster_render_outputs(&cluster);
}
