#include "resource/suffix.h"

#include <string.h>

#include "base/random.h"
#include "resource/calls.h"
#include "resource/canonical.h"
#include "resource/kinds.h"
#include "resource/lookup.h"

static void name_pool(Arena *arena, Resource *pool, const char *cluster_id, const char *name)
{
    pool->id = text_format(arena, "%s/nodePools/%s", cluster_id, name);
    json_put_text(pool->body, "name", name);
}

/* How surely a live pool is the wanted one. */
typedef enum Match { MATCH_NONE, MATCH_NAME, MATCH_MOVED, MATCH_ADDRESS } Match;

static Match pool_match(World *world, const Resource *pool, const char *prefix, size_t digits)
{
    const Owned *owned = world_owned(world, HOLDER_RECORD, pool->id);
    owned = owned ? owned : world_owned(world, HOLDER_TERRAFORM, pool->id);
    const char *name = text_last_part(pool->id, '/');
    const char *suffix = text_after(name, prefix);
    bool fits = suffix && strlen(suffix) == digits && strspn(suffix, HEX_DIGITS) == digits;
    if (!owned)
        return fits ? MATCH_NAME : MATCH_NONE;
    if (owned->temporary || (!fits && !text_equal(name, pool->key)))
        return MATCH_NONE;
    if (text_equal(owned->address, pool->address))
        return MATCH_ADDRESS;
    if (!world_is_free_for(world, pool->id, pool->address))
        return MATCH_NONE;
    if (pool->call && text_ends(owned->address, pool->address + strlen(pool->call)))
        return MATCH_MOVED;
    return fits ? MATCH_NAME : MATCH_NONE;
}

void suffix_name_pool(Arena *arena, World *world, Resource *pool, const char *cluster_id,
                      const char *prefix, size_t digits)
{
    cluster_id = canonical_name(arena, world, cluster_id);
    const char *key = text_format(arena, "%s/nodePools/%s", cluster_id, prefix);
    OwnedList recorded = world_owned_at(arena, world, HOLDER_RECORD, pool->address);
    VEC_EACH(owned, &recorded)
        if (text_starts((*owned)->id, key))
            world_reserve(world, (*owned)->id, pool->address);

    Reading cluster = lookup_cluster(arena, world, cluster_id, pool->version);
    const json_t *pools = json_at(cluster.body, "nodePools");
    const char *best = NULL;
    Match best_match = MATCH_NONE;
    bool known = false; /* a recorded pool is this one, so no other is */
    for (size_t i = 0; i < json_array_size(pools); i++) {
        json_t *live = json_array_get(pools, i);
        const char *name = json_text_at(live, "name");
        name_pool(arena, pool, cluster_id, name ? name : "");
        Match match = pool_match(world, pool, prefix, digits);
        bool ours = world_owned(world, HOLDER_RECORD, pool->id);
        known = known || match > MATCH_NAME;
        /* One that nobody has recorded is compared, so that the plan can say how it differs. */
        if (match > best_match && (lookup_impact(world, pool, live) < IMPACT_REPLACES ||
                                   (!ours && !world_owned(world, HOLDER_TERRAFORM, pool->id)))) {
            best = name;
            best_match = match;
        }
    }
    if (known && best_match <= MATCH_NAME)
        best = NULL;
    for (int attempt = 0; !best; attempt++) {
        best = text_format(
            arena, "%s%s", prefix,
            world_suffix(world, text_format(arena, "%s#%d", key, attempt), HEX_DIGITS, digits));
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

/* The accounts that the live cluster uses. */
static Strings accounts_of(Arena *arena, World *world, const Suffixed *name)
{
    Strings ids = {0};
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

/* What the record remembers for the cluster itself, which holds whatever its address is now. */
static const char *suffix_of_cluster(Arena *arena, World *world, const Suffixed *name)
{
    const Owned *cluster = world_owned(world, HOLDER_RECORD, name->cluster);
    const char *account = cluster ? json_text_at(cluster->memo, "account") : NULL;
    const char *suffix = suffix_in(arena, name, account);
    if (suffix)
        world_reserve(world, account, name->address);
    return suffix;
}

/* An object at another address has the name, if it is the only one that fits and nothing keeps it.
 */
static const char *suffix_of_moved(Arena *arena, World *world, const Suffixed *name)
{
    Strings suffixes = {0};
    OwnedList entries = world_owned_at(arena, world, HOLDER_RECORD, NULL);
    VEC_EACH(owned, &entries) {
        const char *suffix = suffix_in(arena, name, (*owned)->id);
        if (suffix && world_is_free_for(world, (*owned)->id, name->address) &&
            text_equal(text_last_part((*owned)->address, '['), text_last_part(name->address, '[')))
            VEC_PUSH(arena, &suffixes, suffix);
    }
    return suffixes.count == 1 ? suffixes.items[0] : NULL;
}

const char *suffix_find(Arena *arena, World *world, Suffixed name)
{
    const char *suffix = suffix_of_cluster(arena, world, &name);
    for (Holder holder = HOLDER_RECORD; holder <= HOLDER_TERRAFORM; holder++) {
        OwnedList list = world_owned_at(arena, world, holder, name.address);
        VEC_EACH(owned, &list) {
            const char *found = suffix ? NULL : suffix_in(arena, &name, (*owned)->id);
            if (found && !name.cluster)
                world_reserve(world, (*owned)->id, name.address);
            if (found && world_is_free_for(world, (*owned)->id, name.address))
                suffix = found;
        }
    }
    if (!suffix && !name.cluster)
        suffix = suffix_of_moved(arena, world, &name);
    if (!suffix && name.cluster) {
        Strings ids = accounts_of(arena, world, &name);
        VEC_EACH(id, &ids)
            suffix = suffix ? suffix : suffix_in(arena, &name, *id);
    }
    if (!suffix && name.cluster && !world_owned(world, HOLDER_RECORD, name.cluster) &&
        lookup_cluster(arena, world, name.cluster, name.version).body)
        suffix = suffix_in_policy(arena, world, &name);
    return suffix ? suffix : world_suffix(world, name.address, name.alphabet, name.length);
}
