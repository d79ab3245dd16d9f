/*
 * Wanted resources and the record's entries become changes, matched by id first and then by
 * address, so that a new address alone is a move and a new id alone a replacement.
 */
#include "plan/planner.h"
#include "resource/kinds.h"

static Change *add_change(Planner *planner, const Kind *kind, const char *address)
{
    Change *change = &ARENA_NEW(planner->arena, Node)->change;
    change->kind = kind;
    change->address = address;
    VEC_PUSH(planner->arena, &planner->changes, change);
    map_put(planner->arena, &planner->by_address, address, change);
    return change;
}

static void add_wanted(Planner *planner, const Resource *resource)
{
    const char *id = kind_recorded_id(planner->arena, resource);
    Change *twin = id ? map_get(&planner->by_id, id) : NULL;
    if (twin && (resource->kind->flags & KIND_SHARED) &&
        (!text_equal(twin->wanted->id, resource->id) ||
         json_equal(twin->wanted->body, resource->body))) {
        map_put(planner->arena, &planner->by_address, resource->address, twin);
        return;
    }
    if (twin) {
        diag_error(planner->diags, resource->range, "duplicate-object",
                   "Two blocks name one object",
                   "%s and %s are the same %s. Give one of them another name.", twin->address,
                   resource->address, resource->kind->noun);
        return;
    }
    Change *change = add_change(planner, resource->kind, resource->address);
    change->wanted = change->written = resource;
    change->id = id;
    change->owned = world_owned(planner->world, HOLDER_RECORD, id);
    if (change->owned && !text_equal(change->owned->address, change->address))
        change->previous_address = change->owned->address;
    if (id)
        map_put(planner->arena, &planner->by_id, id, change);
}

static Fate fate_of(const Planner *planner, const char *address)
{
    const PlanOptions *options = planner->options;
    Fate fate = options->fate ? options->fate(options->context, address) : (Fate){0};
    fate.moved_to = fate.moved_to ? fate.moved_to : address;
    return fate;
}

/* The change that sees to an entry that nothing wants. */
static Change *claim(Planner *planner, const Owned *owned, const char *address)
{
    Change *change = map_get(&planner->by_address, address);
    if (!change || change->kind != owned->kind || change->action == ACTION_FORGET) {
        change = add_change(planner, owned->kind, address);
        change->id = owned->id;
        change->owned = owned;
    }
    VEC_PUSH(planner->arena, &node_of(change)->claims, owned);
    return change;
}

/* Where an entry belongs now: with one that shared its address and is wanted, if there is any. */
static const char *address_for(const Planner *planner, const Owned *owned, const char *moved_to)
{
    if (map_has(&planner->by_address, moved_to))
        return moved_to;
    OwnedList fellows =
        world_owned_at(planner->arena, planner->world, HOLDER_RECORD, owned->address);
    VEC_EACH(fellow, &fellows) {
        const Change *change = map_get(&planner->by_id, (*fellow)->id);
        if (change)
            return change->address;
    }
    return moved_to;
}

static void leave_unplanned(Planner *planner, const Owned *owned, Fate fate)
{
    bool targeted = planner->options->targets.count == 0;
    VEC_EACH(target, &planner->options->targets)
        targeted |= address_within(fate.moved_to, *target);
    if (!targeted)
        return;
    planner->plan->unplanned++;
    diag_warning(planner->diags, NO_RANGE, "not-planned", "Object is left as it is",
                 "%s is in the record, but gkeform cannot tell what the files want of it: %s.",
                 owned->address, fate.hidden)
        ->ignorable = true;
}

static void add_unwanted(Planner *planner, const Owned *owned, const Map *written)
{
    Fate fate = fate_of(planner, owned->address);
    if (fate.hidden && !planner->options->destroy) {
        leave_unplanned(planner, owned, fate);
        return;
    }
    const Resource *resource = map_get(written, owned->id);
    resource = resource ? resource : map_get(written, fate.moved_to);
    if (fate.forgotten || (resource ? resource->lifecycle.abandon : owned->abandon)) {
        const Change *wanted = map_get(&planner->by_address, owned->address);
        Change *change = add_change(planner, owned->kind, owned->address);
        *change = (Change){owned->kind, owned->address, .id = owned->id, .action = ACTION_FORGET,
                           .owned = owned};
        VEC_PUSH(planner->arena, &node_of(change)->stale, owned->id);
        if (wanted)
            map_put(planner->arena, &planner->by_address, owned->address, wanted);
        return;
    }
    Change *change = claim(planner, owned, address_for(planner, owned, fate.moved_to));
    if (!change->written)
        change->written = resource;
    node_of(change)->prevented |= fate.prevented;
}

/* What Terraform would delete for these files, so that a plan of its cluster shows that too. */
static void add_terraforms(Planner *planner, const Owned *held)
{
    const World *world = planner->world;
    if (!(held->kind->flags & KIND_GUARDED) || !kind_accepts(held->kind, held->id) ||
        map_has(&planner->by_id, held->id) || world_owned(world, HOLDER_RECORD, held->id))
        return;
    const char *address = fate_of(planner, held->address).moved_to;
    const char *cluster_id = holding_cluster(planner->arena, held->kind, held->id);
    const Change *cluster = cluster_id ? map_get(&planner->by_id, cluster_id) : NULL;
    const Change *successor = map_get(&planner->by_address, address);
    if (world_owned(world, HOLDER_RECORD, cluster_id) || (successor && successor->owned))
        return;
    if (successor || (cluster && held->kind == &node_pool_kind &&
                      address_within(address, cluster->wanted->call ? cluster->wanted->call : "")))
        claim(planner, held, address)->owned = NULL;
}

void planner_gather(Planner *planner, const Resources *wanted)
{
    Arena *arena = planner->arena;
    Map written = {0}; /* in a destroy: by id and by address */
    VEC_EACH(item, wanted) {
        const Resource *resource = *item;
        if (planner->options->destroy) {
            map_put(arena, &written, resource->address, resource);
            map_put(arena, &written,
                    resource->id ? kind_recorded_id(arena, resource) : resource->address, resource);
        } else {
            add_wanted(planner, resource);
        }
    }
    OwnedList record = world_owned_at(arena, planner->world, HOLDER_RECORD, NULL);
    VEC_EACH(owned, &record)
        if (!map_has(&planner->by_id, (*owned)->id))
            add_unwanted(planner, *owned, &written);
    OwnedList state = world_owned_at(arena, planner->world, HOLDER_TERRAFORM, NULL);
    VEC_EACH(held, &state)
        if (!planner->options->destroy)
            add_terraforms(planner, *held);
}
