#include "plan/mixup.h"

#include "plan/planner.h"
#include "resource/canonical.h"
#include "resource/kinds.h"

struct Mixup {
    Arena *arena;
    Map wanted;         /* ids */
    Map unrecorded;     /* types, to the Strings of wanted ids that the record lacks */
    Map projects;       /* those in which anything is wanted */
    Map with_clusters;  /* those in which a cluster is */
    bool any_number;    /* a project that is wanted has no known id */
    bool cluster_stays; /* a recorded cluster is still wanted, so the variables are its own */
    bool cluster_leaves;
};

static const char *project_of(const Mixup *mixup, const char *id)
{
    const char *project = id_part(mixup->arena, id, "projects");
    return project ? project : "";
}

static Instead instead_of(const Mixup *mixup, const Change *change, const Owned *old)
{
    if (map_has(&mixup->wanted, old->id))
        return INSTEAD_NOTHING;
    const char *project = project_of(mixup, old->id);
    const Strings *new_ids = map_get(&mixup->unrecorded, old->kind->type);
    if (new_ids && (mixup->any_number || project_is_number(project)))
        VEC_EACH(id, new_ids)
            if (canonical_undecided(mixup->arena, old->id, *id))
                return INSTEAD_UNKNOWN_NUMBER;

    bool is_cluster = old->kind == &cluster_kind;
    const char *successor = node_of(change)->successor;
    bool project_unused = is_cluster ? !map_has(&mixup->with_clusters, project)
                                     : !map_has(&mixup->projects, project) && !mixup->cluster_stays;
    bool elsewhere =
        successor ? !text_equal(project_of(mixup, successor), project) : new_ids && project_unused;
    if (elsewhere && (is_cluster || !mixup->cluster_leaves))
        return INSTEAD_OTHER_PROJECT;
    return is_cluster && new_ids ? INSTEAD_OTHER_CLUSTER : INSTEAD_NOTHING;
}

Instead mixup_of(const Mixup *mixup, const Change *change)
{
    if (change->action == ACTION_FORGET)
        return node_of(change)->removed ? INSTEAD_NOTHING
                                        : instead_of(mixup, change, change->owned);
    Instead worst = INSTEAD_NOTHING;
    VEC_EACH(old, &change->doomed) {
        Instead instead = instead_of(mixup, change, *old);
        worst = instead > worst ? instead : worst;
    }
    return worst;
}

static void note_wanted(Mixup *mixup, const World *world, const Resource *resource)
{
    Arena *arena = mixup->arena;
    const char *id = kind_recorded_id(arena, resource);
    const char *project = project_of(mixup, id);
    const char *type = resource->kind->type;
    bool recorded = world_owned(world, HOLDER_RECORD, id);
    map_put(arena, &mixup->wanted, id, resource);
    map_put(arena, &mixup->projects, project, resource);
    mixup->any_number |= project_is_number(project);
    if (resource->kind == &cluster_kind) {
        map_put(arena, &mixup->with_clusters, project, resource);
        mixup->cluster_stays |= recorded;
    }
    if (recorded)
        return;
    if (!map_has(&mixup->unrecorded, type))
        map_put(arena, &mixup->unrecorded, type, ARENA_NEW(arena, Strings));
    VEC_PUSH(arena, (Strings *)map_get(&mixup->unrecorded, type), id);
}

const Mixup *mixup_prepare(Arena *arena, const Plan *plan)
{
    Mixup *mixup = ARENA_NEW(arena, Mixup);
    mixup->arena = arena;
    VEC_EACH(resource, &plan->wanted)
        if ((*resource)->id)
            note_wanted(mixup, plan->world, *resource);
    VEC_EACH(change, &plan->changes)
        if ((*change)->kind == &cluster_kind && mixup_of(mixup, *change) == INSTEAD_OTHER_PROJECT)
            mixup->cluster_leaves = true;
    return mixup;
}
