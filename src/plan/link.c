/*
 * What each change needs first, and which changes -target selects.
 */
#include <string.h>

#include "plan/planner.h"
#include "resource/canonical.h"

static void add_need(Planner *planner, Change *change, Change *need)
{
    if (!need || need == change || !need->wanted || node_of(need)->visit == planner->walks)
        return;
    node_of(need)->visit = planner->walks;
    VEC_PUSH(planner->arena, &change->needs, need);
}

/* The changes are sorted by address, so those within one lie together. */
static size_t first_from(const Changes *changes, const char *address)
{
    size_t low = 0;
    for (size_t high = changes->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(changes->items[middle]->address, address) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Changes changes_within(const Planner *planner, const char *address)
{
    const Changes *all = &planner->changes;
    Changes found = {0};
    for (size_t i = first_from(all, address);
         i < all->count && text_starts(all->items[i]->address, address); i++)
        if (address_contains(address, all->items[i]->address))
            VEC_PUSH(planner->arena, &found, all->items[i]);
    Change *alias = map_get(&planner->by_address, address);
    if (alias && !found.count)
        VEC_PUSH(planner->arena, &found, alias);
    return found;
}

const json_t *network_interface(const Change *change)
{
    const char *path = change->kind->network_at;
    return path ? json_at(change->wanted->body, path) : NULL;
}

const char *nat_region(Arena *arena, const Change *change)
{
    if (text_equal(change->kind->precedes, "regions"))
        return id_through(arena, change->id, "regions");
    const json_t *interface = network_interface(change);
    return id_through(arena, json_text_at(interface, "subnetwork"), "regions");
}

/* What comes first without being named, by project or region; see Kind.precedes. */
static Map index_preceding(const Planner *planner)
{
    Arena *arena = planner->arena;
    Map index = {0};
    VEC_EACH(item, &planner->changes) {
        const Change *change = *item;
        const char *precedes = change->kind->precedes;
        const char *place = precedes ? id_through(arena, change->id, precedes) : NULL;
        if (!place || !change->wanted)
            continue;
        if (!map_has(&index, place))
            map_put(arena, &index, place, ARENA_NEW(arena, Changes));
        VEC_PUSH(arena, (Changes *)map_get(&index, place), *item);
    }
    return index;
}

static void add_needs(Planner *planner, Change *change, const Changes *needs)
{
    for (size_t i = 0; needs && i < needs->count; i++)
        add_need(planner, change, needs->items[i]);
}

static void link_change(Planner *planner, Change *change, const Map *preceding)
{
    Arena *arena = planner->arena;
    planner->walks++;
    const char *cluster = holding_cluster(arena, change->kind, change->id);
    change->parent = cluster ? map_get(&planner->by_id, cluster) : NULL;
    if (change->parent)
        VEC_PUSH(arena, &change->parent->children, change);
    add_need(planner, change, change->parent);

    Strings ids = referred_ids(arena, change->wanted);
    VEC_EACH(id, &ids)
        add_need(planner, change,
                 *id ? map_get(&planner->by_id, canonical_name(arena, planner->world, *id)) : NULL);
    VEC_EACH(address, &change->wanted->depends_on) {
        Changes within = changes_within(planner, *address);
        add_needs(planner, change, &within);
    }
    if (!preceding->entries.count || text_equal(change->kind->precedes, "projects"))
        return;
    const char *project = id_through(arena, change->id, "projects");
    const char *region = change->kind->precedes ? NULL : nat_region(arena, change);
    add_needs(planner, change, project ? map_get(preceding, project) : NULL);
    add_needs(planner, change, region ? map_get(preceding, region) : NULL);
}

void planner_select(Change *change)
{
    if (node_of(change)->selected)
        return;
    node_of(change)->selected = true;
    VEC_EACH(need, &change->needs)
        planner_select(*need);
}

static bool holds_any(const OwnedList *outer, const OwnedList *inner)
{
    VEC_EACH(holder, outer)
        VEC_EACH(held, inner)
            if (text_starts(text_after((*held)->id, (*holder)->id), "/"))
                return true;
    return false;
}

/* Deleting a router or a namespace deletes what is in it, so the plan must show that too. */
static void select_held(const Planner *planner, const Change *holder)
{
    const OwnedList *claims = &node_of(holder)->claims;
    for (size_t i = 0; claims->count && i < planner->changes.count; i++)
        if (holds_any(claims, &node_of(planner->changes.items[i])->claims))
            planner_select(planner->changes.items[i]);
}

void planner_link(Planner *planner)
{
    const Strings *targets = &planner->options->targets;
    Map preceding = index_preceding(planner);
    VEC_EACH(change, &planner->changes) {
        node_of(*change)->selected = targets->count == 0;
        if ((*change)->wanted)
            link_change(planner, *change, &preceding);
    }
    VEC_EACH(target, targets) {
        Changes within = changes_within(planner, *target);
        VEC_EACH(change, &within) {
            planner_select(*change);
            select_held(planner, *change);
        }
        if (!within.count)
            diag_warning(planner->diags, NO_RANGE, "target-unknown", "Target matches nothing",
                         "Nothing that gkeform manages here has the address %s.", *target);
    }
}
