/*
 * An update variant names each pool after a random_id whose `keepers` are some of the pool's keys.
 * If the set of them changes, or a rewrite changes one, Terraform replaces the pool, unless the
 * state is given the new keepers first.
 */
#include "upgrade/site.h"

#include "lang/convert.h"

typedef struct Keepers {
    Arena *arena;
    Strings before, after; /* as in Release.recreate */
    json_t *changes;       /* as in StateStep.keepers */
    Strings gained, lost, rewritten;
    bool incomplete; /* some new value is not at hand, so there is no command to give */
} Keepers;

static Strings recreate_of(const Release *release)
{
    return (Strings){(const char **)release->recreate, release->recreate_count};
}

static void compare_sets(Keepers *keepers)
{
    json_t *all = json_new_object(keepers->arena);
    json_object_set(keepers->changes, "*", all);
    VEC_EACH(name, &keepers->after) {
        bool computed = **name == '@';
        if (strings_contain(&keepers->before, *name))
            continue;
        VEC_PUSH(keepers->arena, &keepers->gained, *name + computed);
        json_put_text(all, *name, "");
        keepers->incomplete |= computed;
    }
    VEC_EACH(name, &keepers->before) {
        if (strings_contain(&keepers->after, *name))
            continue;
        VEC_PUSH(keepers->arena, &keepers->lost, *name + (**name == '@'));
        json_put(all, *name + (**name == '@'), json_null());
    }
}

static const Value *keeper_of(Arena *arena, const Value *pool, const char *key)
{
    const Value *value = pool ? value_attribute(arena, pool, key) : NULL;
    const Value *text = value ? value_convert(arena, value, &type_string, NULL) : NULL;
    return text ? text : value_string(arena, "");
}

/* `old` is NULL for a default pool that the rewrite wrote out. */
static void compare_pool(Keepers *keepers, const Value *old, const Value *new)
{
    Arena *arena = keepers->arena;
    const Value *name = keeper_of(arena, new, "name");
    json_t *own = json_new_object(arena);
    VEC_EACH(key, &keepers->after) {
        bool kept = strings_contain(&keepers->before, *key);
        const Value *value = keeper_of(arena, new, *key);
        if (value_same(value, keeper_of(arena, kept ? old : NULL, *key)))
            continue;
        if (kept)
            strings_add_once(arena, &keepers->rewritten, *key);
        keepers->incomplete |= value->unknown || value->sensitive || !name->text || name->sensitive;
        json_object_set(own, *key, json_new_text(arena, value->text));
    }
    if (name->text && json_object_size(own))
        json_object_set(keepers->changes, name->text, own);
}

static void compare_pools(Keepers *keepers, const Migration *migration)
{
    for (size_t i = 0; i < COUNT_OF(pool_lists); i++) {
        const Value *written = map_get(&migration->written, pool_lists[i]);
        const Unknown *unknown = NULL;
        PoolPlaces pools = {0};
        pools_collect(keepers->arena, pool_lists[i], migration_value(migration, pool_lists[i]),
                      &pools, &unknown);
        keepers->incomplete |= unknown != NULL;
        VEC_EACH(pool, &pools)
            compare_pool(keepers,
                         written && pool->index < written->count ? written->items[pool->index]
                                                                 : NULL,
                         pool->value);
    }
}

static void describe(Buf *text, const char *verb, const Strings *names, const char *how)
{
    if (names->count)
        buf_printf(text, " %s %s%s.", verb, strings_prose(text->arena, names, "and"), how);
}

void site_compare_keepers(Arena *arena, Site *site, const Caller *caller)
{
    Keepers keepers = {arena, recreate_of(site->start), recreate_of(site->target),
                       json_new_object(arena)};
    /* Before 7.0 the state has pools by position. */
    keepers.incomplete = release_before(site->start, "7.0");
    compare_sets(&keepers);
    compare_pools(&keepers, &caller->migration);
    if (keepers.gained.count + keepers.lost.count + keepers.rewritten.count == 0)
        return;

    Buf text = {.arena = arena};
    buf_add(&text,
            "The settings that decide each pool's name suffix differ, so Terraform picks a new "
            "one. To keep the pools, change `keepers` of each random_id.name in the state first.");
    if (keepers.incomplete) {
        describe(&text, "Add", &keepers.gained, ", as the plan shows them");
        describe(&text, "Change", &keepers.rewritten, " to the pool's value");
        describe(&text, "Remove", &keepers.lost, "");
    }
    Finding *finding =
        site_add_finding(arena, site, caller,
                         (Finding){FINDING_MANUAL, "G2", .topic = "node_pool_recreation",
                                   .text = buf_text(&text), .replaces = REPLACES_POOLS});
    if (!keepers.incomplete)
        finding_add_step(
            arena, finding, caller,
            (StateStep){.from = caller_state_module(arena, caller), .keepers = keepers.changes});
}
