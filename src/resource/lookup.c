#include "resource/lookup.h"

#include <string.h>

#include "base/random.h"
#include "resource/calls.h"
#include "resource/compare.h"
#include "resource/kinds.h"

static Reading get(Arena *arena, World *world, Api api, const char *path)
{
    return world_read(world, (Request){api, "GET", id_escape(arena, path)});
}

Reading lookup_server_config(Arena *arena, World *world, const char *project, const char *location)
{
    return get(arena, world, API_CONTAINER,
               text_format(arena, "/v1/projects/%s/locations/%s/serverConfig", project, location));
}

Reading lookup_project(Arena *arena, World *world, const char *project)
{
    return get(arena, world, API_RESOURCE_MANAGER, text_format(arena, "/v1/projects/%s", project));
}

Reading lookup_region(Arena *arena, World *world, const char *project, const char *region)
{
    return get(arena, world, API_COMPUTE,
               text_format(arena, "/compute/v1/projects/%s/regions/%s", project, region));
}

Reading lookup_live(Arena *arena, World *world, const Resource *resource)
{
    const Kind *kind = resource->kind;
    if (!resource->id)
        return (Reading){READ_UNREAD};
    if (!kind_accepts(kind, resource->id))
        return (Reading){READ_REFUSED, .problem = "a name is empty, or holds a slash or a space"};
    Reading reading = kind->read ? kind->read(arena, world, resource)
                                 : world_read(world, call_locate(arena, resource));
    /*
     * A new project's APIs are off until an apply enables them, and it holds nothing yet. This is
     * judged anew for each object, since a pool's reading is made from its cluster's.
     */
    bool known = world_owned(world, HOLDER_RECORD, resource->id) ||
                 world_owned(world, HOLDER_TERRAFORM, resource->id);
    if (reading.api_disabled)
        reading.state = known ? READ_REFUSED : READ_ABSENT;
    return reading;
}

Reading lookup_cluster(Arena *arena, World *world, const char *id, const char *version)
{
    return lookup_live(arena, world, &(Resource){&cluster_kind, .id = id, .version = version});
}

Reading lookup_object(Arena *arena, World *world, const Kind *kind, const char *id)
{
    return lookup_live(arena, world, &(Resource){kind, .id = id});
}

/* What it would take to make `live` into `resource`. */
static Impact impact_of(World *world, const Resource *resource, json_t *live)
{
    SCRATCH_ARENA(scratch);
    Change change = {
        .kind = resource->kind,
        .address = resource->address,
        .id = resource->id,
        .wanted = resource,
        .owned = world_owned(world, HOLDER_RECORD, resource->id),
        .live = live,
    };
    change_compare(scratch, world, &change);
    return change.impact;
}

Reading lookup_lasting(Arena *arena, World *world, const Resource *resource)
{
    Reading reading = lookup_live(arena, world, resource);
    if (reading.state != READ_PRESENT)
        return reading;
    Impact fatal = resource->kind->flags & KIND_VERSIONED ? IMPACT_IN_PLACE : IMPACT_REPLACES;
    return impact_of(world, resource, reading.body) >= fatal ? (Reading){READ_ABSENT} : reading;
}

static void name_pool(Arena *arena, Resource *pool, const char *cluster_id, const char *name)
{
    pool->id = text_format(arena, "%s/nodePools/%s", cluster_id, name);
    json_put_text(pool->body, "name", name);
}

/* How surely a live pool is this one: 2 by address, 1 by its name alone, 0 not at all. */
static int pool_claim(const World *world, const Resource *pool, const char *prefix, size_t digits)
{
    const Owned *owned = world_owned(world, HOLDER_RECORD, pool->id);
    owned = owned ? owned : world_owned(world, HOLDER_TERRAFORM, pool->id);
    const char *name = text_last_part(pool->id, '/');
    const char *suffix = text_after(name, prefix);
    bool fits = suffix && strlen(suffix) == digits && strspn(suffix, HEX_DIGITS) == digits;
    if (owned && owned->temporary)
        return 0;
    if (owned && text_equal(owned->address, pool->address) && (fits || text_equal(name, pool->key)))
        return 2;
    return fits;
}

void lookup_name_pool(Arena *arena, World *world, Resource *pool, const char *cluster_id,
                      const char *prefix, size_t digits)
{
    Reading cluster = lookup_cluster(arena, world, cluster_id, pool->version);
    const json_t *pools = json_at(cluster.body, "nodePools");
    const char *best = NULL;
    int best_claim = 0;
    bool known = false; /* a pool is this one by address, so no stranger is */
    for (size_t i = 0; i < json_array_size(pools); i++) {
        json_t *live = json_array_get(pools, i);
        const char *name = json_text_at(live, "name");
        name_pool(arena, pool, cluster_id, name ? name : "");
        int claim = pool_claim(world, pool, prefix, digits);
        bool ours = world_owned(world, HOLDER_RECORD, pool->id);
        known = known || claim == 2;
        /* One that nobody has recorded is compared, so that the plan can say how it differs. */
        if (claim > best_claim && (impact_of(world, pool, live) < IMPACT_REPLACES ||
                                   (!ours && !world_owned(world, HOLDER_TERRAFORM, pool->id)))) {
            best = name;
            best_claim = claim;
        }
    }
    if (known && best_claim < 2)
        best = NULL;
    const char *key = text_format(arena, "%s/nodePools/%s", cluster_id, prefix);
    for (int attempt = 0; !best; attempt++) {
        best = text_format(
            arena, "%s%s", prefix,
            world_draw(world, text_format(arena, "%s#%d", key, attempt), HEX_DIGITS, digits));
        name_pool(arena, pool, cluster_id, best);
        const Owned *owned = world_owned(world, HOLDER_RECORD, pool->id);
        if (json_find(pools, "name", best) && !(owned && owned->creating) && attempt < 9)
            best = NULL;
    }
    name_pool(arena, pool, cluster_id, best);
}

static const char *suffix_in(Arena *arena, const Suffixed *name, const char *id)
{
    const char *rest = text_after(id, name->before);
    if (!rest || strspn(rest, name->alphabet) < name->length ||
        !text_equal(rest + name->length, name->after))
        return NULL;
    return text_copy_n(arena, rest, name->length);
}

/* The accounts that the cluster is known to use, surest first. */
static Strings accounts_of(Arena *arena, World *world, const Suffixed *name)
{
    Strings ids = {0};
    const Owned *owned = world_owned(world, HOLDER_RECORD, name->cluster);
    if (owned)
        VEC_PUSH(arena, &ids, json_text_at(owned->memo, "account"));
    const json_t *live = lookup_cluster(arena, world, name->cluster, name->version).body;
    const json_t *pools = json_at(live, "nodePools");
    for (size_t i = 0; i < json_array_size(pools); i++)
        refer_to_account(arena, json_text_at(json_array_get(pools, i), "config.serviceAccount"),
                         &ids);
    refer_to_account(
        arena, json_text_at(live, "autoscaling.autoprovisioningNodePoolDefaults.serviceAccount"),
        &ids);
    return ids;
}

/* An account that no node uses shows only in its grants. With two candidates, nothing is known. */
static const char *suffix_in_policy(Arena *arena, World *world, const Suffixed *name)
{
    Resource grant = {&project_grant_kind, .id = id_through(arena, name->before, "projects")};
    const json_t *bindings =
        json_at(world_read(world, call_locate(arena, &grant)).body, "bindings");
    Strings members = json_strings_at(
        arena, json_find(bindings, "role", "roles/container.defaultNodeServiceAccount"), "members");
    Strings ids = {0};
    Strings suffixes = {0};
    VEC_EACH(member, &members)
        refer_to_account(arena, text_after(*member, "serviceAccount:"), &ids);
    VEC_EACH(id, &ids) {
        const char *suffix = suffix_in(arena, name, *id);
        if (suffix && !world_owned(world, HOLDER_RECORD, *id))
            strings_add_once(arena, &suffixes, suffix);
    }
    return suffixes.count == 1 ? suffixes.items[0] : NULL;
}

const char *lookup_suffix(Arena *arena, World *world, Suffixed name)
{
    const char *suffix = NULL;
    for (Holder holder = HOLDER_RECORD; holder <= HOLDER_TERRAFORM; holder++) {
        OwnedList list = world_owned_at(arena, world, holder, name.address);
        VEC_EACH(owned, &list)
            suffix = suffix ? suffix : suffix_in(arena, &name, (*owned)->id);
    }
    if (!suffix && name.cluster) {
        Strings ids = accounts_of(arena, world, &name);
        VEC_EACH(id, &ids)
            suffix = suffix ? suffix : suffix_in(arena, &name, *id);
    }
    if (!suffix && name.cluster && !world_owned(world, HOLDER_RECORD, name.cluster) &&
        lookup_cluster(arena, world, name.cluster, name.version).body)
        suffix = suffix_in_policy(arena, world, &name);
    return suffix ? suffix : world_draw(world, name.address, name.alphabet, name.length);
}
