/* The listed node pools, and GKE's built-in one, which copies part of the first. */
#include "render/cluster/cluster.h"

#include "config/address.h"
#include "lang/value_json.h"
#include "resource/kinds.h"
#include "resource/suffix.h"

enum { SUFFIX_DIGITS = 4 };

static void put_key(Draft pool, const char *key, Term *keys)
{
    draft_put_named(pool, &pool_keys, key, keys);
}

/* Any kubelet key, even a null one, brings in the defaults of the others. */
static Term *has_kubelet_key(Term *keys)
{
    for (const Input *row = pool_keys.rows; row->name; row++) {
        Term *key = term_member(keys, row->name);
        if (row->group == GROUP_KUBELET && key->present)
            return term_derive(value_bool(keys->arena, true), TERMS(key));
    }
    return term_bool(keys->arena, false);
}

static Term *node_affinities(Draft pool, Term *text)
{
    if (!term_string(text))
        return text;
    const char *problem = NULL;
    const Value *object =
        value_read_json(text->arena, term_string(text), text->value->length, &problem);
    if (!object || !value_is_mapping(object))
        return draft_refuse(pool, text, "a JSON object with key, operator and values");

    Term *affinity = term_derive(object, TERMS(text));
    return term_list(
        TERMS(term_merge(TERMS(term_entry("key", term_member(affinity, "key")),
                               term_entry("operator", term_member(affinity, "operator")),
                               term_entry("values", term_member(affinity, "values"))))));
}

static void put_metadata_server(Cluster *cluster, Draft pool, Term *keys)
{
    Arena *arena = cluster->arena;
    Term *given = cluster_input(cluster, "node_metadata");
    Term *mode = term_choose(term_equals(given, "EXPOSE"), term_text(arena, "GCE_METADATA"), given);
    mode = term_choose(term_equals(given, "GKE_METADATA_SERVER"), term_text(arena, "GKE_METADATA"),
                       mode);

    Term *own = term_member(keys, "node_metadata");
    draft_put(draft_when(pool, term_not(term_equals(given, "UNSPECIFIED")),
                         "the cluster's node_metadata is UNSPECIFIED"),
              "config.workloadMetadataConfig.mode", own->present ? own : mode, AS_TEXT);
}

/* What the built-in pool has in common with the others. `keys` lacks those that it does not copy.
 */
static void put_machines(Cluster *cluster, Draft pool, Term *keys, Term *tunes_kubelet)
{
    Term *sandbox =
        term_or(term_member(keys, "sandbox_enabled"), cluster_input(cluster, "sandbox_enabled"));
    Term *account = term_member(keys, "service_account");

    draft_put_rows(pool, &pool_keys, GROUP_PLAIN, keys);
    draft_put_rows(draft_when(pool, tunes_kubelet, NULL), &pool_keys, GROUP_KUBELET, keys);
    draft_put(pool, "config.serviceAccount", account->present ? account : cluster->account,
              AS_TEXT);
    draft_put(pool, "config.soleTenantConfig.nodeAffinities",
              node_affinities(pool, term_member(keys, "node_affinity")), AS_JSON);
    draft_put(draft_when(pool, sandbox, NULL), "config.sandboxConfig.type",
              term_text(cluster->arena, "GVISOR"), AS_TEXT);
    put_metadata_server(cluster, pool, keys);
}

static void put_size(Draft pool, Term *keys)
{
    Term *autoscaling = term_member(keys, "autoscaling");
    Term *count = term_member(keys, "node_count");
    Draft scaled = draft_when(pool, autoscaling, "autoscaling is false");
    Draft fixed = draft_when(pool, term_not(autoscaling), "autoscaling is on, as it is by default");
    Term *start = term_or(term_member(keys, "initial_node_count"), term_member(keys, "min_count"));

    draft_use(scaled, start);
    draft_put(pool, "initialNodeCount", term_choose(autoscaling, start, count), AS_INT);
    draft_put(fixed, "nodeCount", count, AS_INT);
    count->usual = NULL; /* writing out the default still shows that a fixed size was expected */

    static const char *const limits[][2] = {{"min_count", "total_min_count"},
                                            {"max_count", "total_max_count"}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        Term *total = term_member(keys, limits[i][1]);
        Term *per_zone = term_derive(value_bool(keys->arena, !total->present), TERMS(total));
        const char *why = text_format(keys->arena, "%s takes its place", limits[i][1]);
        put_key(draft_when(scaled, per_zone, why), limits[i][0], keys);
    }
}

static void put_upgrades(Cluster *cluster, Draft pool, Term *keys)
{
    Term *usual = term_any(
        TERMS(cluster_input(cluster, "regional"),
              term_not(term_equals(cluster_input(cluster, "release_channel"), "UNSPECIFIED"))));
    Term *own = term_member(keys, "auto_upgrade");
    Term *automatic = term_or(own, usual);
    Term *version = term_member(keys, "version");

    draft_put(pool, "management.autoUpgrade",
              own->present ? own : term_derive(usual->value, TERMS(own)), AS_BOOL);
    draft_put(draft_when(pool, term_not(automatic), "the pool upgrades automatically"), "version",
              version->present ? version : cluster->min_version, AS_TEXT);

    Term *strategy = term_member(keys, "strategy");
    Term *known =
        term_any(TERMS(term_equals(strategy, "SURGE"), term_equals(strategy, "BLUE_GREEN")));
    put_key(draft_when(pool, known, NULL), "strategy", keys);
    /* These two are how users ask for no upgrade settings, as flex-start pools need. */
    if (term_holds(term_not(known)) &&
        !text_in(term_string(strategy), WORDS("SHORT_LIVED", "NONE")))
        term_overrule(strategy, NULL,
                      "the module sends upgrade settings only for SURGE and BLUE_GREEN");
}

static void put_network(Cluster *cluster, Draft pool, Term *keys)
{
    Term *own = term_member(keys, "enable_private_nodes");
    Term *stated = term_any(TERMS(term_member(keys, "pod_range"), term_not_null(own),
                                  term_not_null(term_member(keys, "total_egress_bandwidth_tier"))));
    draft_put_initial(draft_when(pool, stated, NULL), "networkConfig.enablePrivateNodes",
                      term_or(own, cluster_input(cluster, "enable_private_nodes")),
                      term_bool(cluster->arena, false), AS_BOOL);
}

static void put_reservation(Draft pool, Term *keys)
{
    Term *queued = term_member(keys, "queued_provisioning");
    Term *type = term_member(keys, "consume_reservation_type");
    Term *none = term_text(keys->arena, "NO_RESERVATION");
    Draft reserved =
        draft_when(pool, term_any(TERMS(queued, type)), "consume_reservation_type is not set");

    draft_put(reserved, "config.reservationAffinity.consumeReservationType",
              term_choose(queued, none, type), AS_TEXT);
    draft_put_rows(reserved, &pool_keys, GROUP_RESERVATION, keys);
    if (term_holds(queued) && term_holds(type) && !text_equal(term_string(type), term_string(none)))
        term_overrule(type, queued, "queued_provisioning uses no reservation");
}

static void name_pool(Cluster *cluster, Draft pool, Term *name)
{
    bool suffixed = variant_is(cluster->variant, VARIANT_UPDATE);
    Term *full = suffixed ? term_format("%-xxxx", TERMS(name)) : name;
    draft_put(pool, "name", full, AS_TEXT);
    draft_identify(pool, term_format("%/nodePools/%", TERMS(cluster->id, full)));
    if (suffixed && pool.resource->id)
        suffix_name_pool(cluster->arena, cluster->render->world, pool.resource,
                         term_string(cluster->id),
                         text_format(cluster->arena, "%s-", term_string(name)), SUFFIX_DIGITS);
}

static bool is_windows(const BoundPool *entry)
{
    return text_equal(entry->input, "windows_node_pools");
}

static void render_pool(Cluster *cluster, const BoundPool *entry, Term *keys)
{
    Arena *arena = cluster->arena;
    bool windows = is_windows(entry);
    const char *block =
        windows ? "google_container_node_pool.windows_pools" : "google_container_node_pool.pools";
    Draft pool =
        draft_new(cluster->render, &node_pool_kind, address_with_key(arena, block, entry->name));
    const Value *list = cluster_input(cluster, entry->input)->value;

    pool.resource->version = variant_api(cluster->variant);
    pool.resource->key = entry->name;
    pool.resource->given = entry->index < list->count ? list->items[entry->index] : NULL;
    if (entry->range.source)
        pool.resource->range = entry->range;

    put_machines(cluster, pool, keys, has_kubelet_key(keys));
    put_size(pool, keys);
    put_upgrades(cluster, pool, keys);
    put_network(cluster, pool, keys);
    put_reservation(pool, keys);
    cluster_put_pool_maps(cluster, pool, entry->name, windows);
    name_pool(cluster, pool, term_member(keys, "name"));

    draft_timeouts(pool, cluster_input(cluster, "timeouts"), "45m");
    draft_after(pool, cluster->egress_rule);
    VEC_EACH(earlier, &cluster->linux_pools)
        draft_after(pool, windows ? *earlier : NULL);
    Resources *rendered = windows ? &cluster->windows_pools : &cluster->linux_pools;
    VEC_PUSH(arena, rendered, draft_finish(pool));
}

void cluster_render_pools(Cluster *cluster)
{
    Render *render = cluster->render;
    const Bound *bound = render->bound;
    term_use(cluster_input(cluster, "node_pools"));
    term_use(cluster_input(cluster, "windows_node_pools"));

    for (size_t i = 0; i < bound->pool_count; i++) {
        Term *keys = render->pools.items[i];
        if (bound->pools[i].name) {
            render_pool(cluster, &bound->pools[i], keys);
            continue;
        }
        render_unlisted(render, term_derive(NULL, TERMS(term_member(keys, "name"))));
        MAP_EACH(key, &keys->members)
            term_use(key->value);
    }
    if (bound->pools_unknown) {
        Term *lists = term_list(TERMS(cluster_input(cluster, "node_pools"),
                                      cluster_input(cluster, "windows_node_pools")));
        render_unlisted(render,
                        term_derive(value_unknown(cluster->arena, &type_any, bound->pools_unknown),
                                    TERMS(lists)));
    }
    cluster->all_pools_named =
        !bound->pools_unknown &&
        cluster->linux_pools.count + cluster->windows_pools.count == bound->pool_count;
    cluster_review_pool_maps(cluster);
}

/* The keys that the built-in pool copies from `first`, or their defaults if `first` is NULL. */
static Term *built_in_keys(Cluster *cluster, Term *first)
{
    const Release *release = cluster->render->bound->newest;
    Term *keys = term_scope(cluster->arena, "node_pools", "node_pools[0]");

    for (const Input *row = pool_keys.rows; row->name; row++) {
        const ReleasePoolKey *declared = release_pool_key(release, row->name);
        if (!row->built_in || !declared)
            continue;
        Term *key = term_member(first ? first : keys, row->name);
        if (!first)
            key->value = key->usual = declared->fallback;

        /* For these it falls back on the input of the same name, or on nothing. */
        if (!key->present && text_in(row->name, WORDS("boot_disk_kms_key", "disk_type",
                                                      "insecure_kubelet_readonly_port_enabled")))
            key = cluster_input(cluster, row->name);
        map_put(cluster->arena, &keys->members, row->name, key);
    }
    return keys;
}

void cluster_render_built_in_pool(Cluster *cluster, Draft draft)
{
    const Bound *bound = cluster->render->bound;
    bool listed = bound->pool_count > 0 && !is_windows(bound->pools) && bound->pools->index == 0;
    Term *first = listed ? cluster->render->pools.items[0] : NULL;
    Term *tunes_kubelet =
        term_not_null(cluster_input(cluster, "insecure_kubelet_readonly_port_enabled"));
    if (first)
        tunes_kubelet = term_any(TERMS(has_kubelet_key(first), tunes_kubelet));

    Term *on = term_bool(cluster->arena, true);
    Draft pool = draft_within(draft, "nodePools.0");
    draft_put(pool, "name", term_text(cluster->arena, "default-pool"), AS_TEXT);
    draft_put(pool, "initialNodeCount", cluster_input(cluster, "initial_node_count"), AS_INT);
    draft_put(pool, "management.autoRepair",
              term_unless_null(cluster_input(cluster, "cluster_autoscaling.auto_repair"), on),
              AS_BOOL);
    draft_put(pool, "management.autoUpgrade",
              term_unless_null(cluster_input(cluster, "cluster_autoscaling.auto_upgrade"), on),
              AS_BOOL);
    put_machines(cluster, pool, built_in_keys(cluster, first), tunes_kubelet);
    draft_put(pool, "config.tags",
              cluster_pool_tags(cluster, "default-pool", listed ? bound->pools->name : NULL),
              AS_JSON);
    draft_put(pool, "config.metadata",
              term_if_set(cluster_input(cluster, "node_pools_metadata.all")), AS_JSON);

    Term *remove = cluster_input(cluster, "remove_default_node_pool");
    draft_trace(draft, "removeDefaultPool", remove);
    draft.resource->remove_default_pool = term_holds(remove);
}
