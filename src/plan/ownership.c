/*
 * Whether a live object is the one that a `creating` entry announced.
 *
 * The entry is written before the request is sent. If the run died in between, someone else may
 * have made an object of that name since.
 */
#include "base/clock.h"
#include "plan/planner.h"
#include "resource/lookup.h"

/* Covers a create that is tried again for some minutes, and a clock that is a little off. */
enum { CREATION_WINDOW = 15 * 60 * 1000 };

bool ownership_is_unproven(const Owned *owned)
{
    /* Nobody else gives a pool the name of a temporary one. */
    return owned && owned->creating && !owned->accepted && !owned->temporary;
}

void ownership_keep_creating(Owned *entry, const Owned *recorded)
{
    entry->creating = entry->accepted = recorded->creating;
    entry->begun = recorded->begun;
}

static bool made_at_another_time(const Owned *owned, const json_t *live)
{
    int64_t begun = 0;
    int64_t made = 0;
    if (!owned || !owned->creating || !owned->begun || !clock_parse(owned->begun, &begun))
        return false;
    for (const char *const *path =
             WORDS("createTime", "creationTimestamp", "metadata.creationTimestamp");
         *path && !(owned->kind->flags & KIND_SHARED); path++)
        if (json_text_at(live, *path) && clock_parse(json_text_at(live, *path), &made))
            return made < begun - CREATION_WINDOW || made > begun + CREATION_WINDOW;
    return false;
}

/* A pool does not say when it was made, but its cluster does. */
bool ownership_is_disproved(const Planner *planner, const Owned *owned, const json_t *live)
{
    Arena *arena = planner->arena;
    if (!live || !owned || !owned->creating)
        return false;
    const Owned *cluster =
        world_owned(planner->world, HOLDER_RECORD, holding_cluster(arena, owned->kind, owned->id));
    return made_at_another_time(owned, live) ||
           (cluster &&
            made_at_another_time(
                cluster, lookup_live(arena, planner->world, owned_resource(arena, cluster)).body));
}

/* The settings that a create call cannot carry, so that the steps after it see to them. */
static Strings left_to_later_steps(Arena *arena, const Change *change)
{
    Strings paths = strings_from(arena, WORDS("removeDefaultPool", "nodeCount", "failedInstance"));
    if (change->pending)
        return paths;
    Change trial = *change;
    trial.steps = (Steps){0};
    change->kind->create(arena, &trial);
    VEC_EACH(step, &trial.steps)
        VEC_EACH(difference, &(*step)->differences)
            VEC_PUSH(arena, &paths, difference->path);
    return paths;
}

/* A cluster's create call also makes the pools that were announced with it. */
static bool lacks_announced_part(const Planner *planner, const Change *change)
{
    Strings ids = world_owned_inside(planner->arena, planner->world, change->id);
    VEC_EACH(id, &ids) {
        const Owned *part = world_owned(planner->world, HOLDER_RECORD, *id);
        if (ownership_is_unproven(part) &&
            lookup_live(planner->arena, planner->world, owned_resource(planner->arena, part))
                    .state == READ_ABSENT)
            return true;
    }
    return false;
}

static bool is_expected(const Difference *difference, const Strings *later)
{
    VEC_EACH(path, later)
        if (field_within(difference->path, *path))
            return true;
    return difference->pending;
}

static bool is_as_announced(const Planner *planner, const Change *change)
{
    Strings later = left_to_later_steps(planner->arena, change);
    VEC_EACH(difference, &change->differences)
        if (!is_expected(difference, &later))
            return false;
    /* A default that a plan would leave alone was in the create call all the same. */
    VEC_EACH(left, &change->left)
        if ((left->why == LEFT_SET_ELSEWHERE || left->why == LEFT_DEFAULT_CHANGED) &&
            !is_expected(&left->difference, &later) &&
            json_at(change->wanted->body, left->difference.path))
            return false;
    return !lacks_announced_part(planner, change);
}

bool ownership_holds(const Planner *planner, const Change *change)
{
    if (!change->live || (change->kind->flags & KIND_SHARED))
        return true;
    return !ownership_is_disproved(planner, change->owned, change->live) &&
           (!ownership_is_unproven(change->owned) || is_as_announced(planner, change));
}
