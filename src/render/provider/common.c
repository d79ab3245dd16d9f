#include "render/provider/common.h"

#include <string.h>

#include "render/block/nested.h"
#include "render/cluster/cluster.h"
#include "resource/suffix.h"

/* The provider's suffix is shorter after a long prefix, so that the name fits 40 characters. */
enum { LONG_PREFIX = 14, SUFFIX_DIGITS = 26, SHORT_SUFFIX_DIGITS = 9 };

void provider_put_zones(Draft cluster, Term *zones, Term *location)
{
    if (term_holds(zones) && zone_region(zones->arena, term_string(location)))
        zones = term_concat(TERMS(zones, term_list(TERMS(location))));
    draft_put(cluster, "locations", term_distinct(zones), AS_JSON);
}

void provider_put_version(Draft cluster, Term *version)
{
    bool latest = text_equal(term_string(version), "latest");
    draft_put(cluster, "initialClusterVersion", latest ? cluster_create_only(version) : version,
              AS_TEXT);
}

Draft provider_put_ip_endpoints(Draft cluster, Term *enabled)
{
    draft_put_initial(cluster, IP_ENDPOINTS "enabled", enabled, term_bool(enabled->arena, true),
                      AS_BOOL);
    return draft_when(
        cluster, term_not(term_equals(enabled, "false")),
        "ip_endpoints_config.enabled is false, so the control plane has no IP address");
}

Term *provider_exclusions(Term *blocks)
{
    Terms all = nested_all(blocks);
    Terms entries = {0};
    VEC_PUSH(blocks->arena, &entries, nested_exist(blocks)); /* no map, but it may be unknown */
    VEC_EACH(block, &all) {
        Term *name = term_member(*block, "exclusion_name");
        Term *written = term_member(*block, "exclusion_options");
        Term *options = nested_first(written);
        Term *scope = term_member(options, "scope");
        /* The object that a gke-* module takes has only a scope, even while it is unknown. */
        bool scope_only = term_is_unknown(written) && written->value->type->kind == TYPE_OBJECT;
        Term *behavior =
            scope_only ? term_text(blocks->arena, NULL) : term_member(options, "end_time_behavior");
        Term *end = term_member(*block, "end_time");
        Term *limits =
            term_merge(TERMS(term_entry("scope", scope), term_entry("endTimeBehavior", behavior)));
        Term *window = term_merge(
            TERMS(term_entry("startTime", term_member(*block, "start_time")),
                  term_entry("endTime", term_choose(behavior, term_text(end->arena, NULL), end)),
                  term_entry("maintenanceExclusionOptions",
                             term_choose(scope, limits, term_if_set(scope)))));
        VEC_PUSH(blocks->arena, &entries,
                 term_string(name)
                     ? term_entry(term_string(name), term_derive(window->value, TERMS(*block)))
                     : name);
    }
    VEC_PUSH(blocks->arena, &entries, NULL);
    return term_merge(entries.items);
}

void provider_put_size(Draft pool, Term *scope, Term *start, Term *scaled)
{
    Term *count = term_member(scope, "node_count");
    draft_put(pool, "initialNodeCount", start, AS_INT);
    term_skip(term_member(scope, "initial_node_count"), count, "node_count takes its place");
    draft_put(draft_when(pool, term_not(scaled), NULL), "nodeCount", count, AS_INT);
    draft_put(pool, "autoscaling.enabled", scaled, AS_BOOL);
}

void provider_put_name(Draft pool, Term *scope, Term *cluster)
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
