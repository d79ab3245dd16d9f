#include "engine/turns.h"

typedef struct ClusterTurn {
    bool begun;
    const Change *holder;
    VEC(const Step *) left; /* its disruptions that have not ended */
} ClusterTurn;

void turns_expect(Turns *turns, const Step *step)
{
    if (!step->disrupts)
        return;
    ClusterTurn *cluster = map_get(&turns->clusters, step->disrupts);
    if (!cluster) {
        cluster = ARENA_NEW(turns->arena, ClusterTurn);
        map_put(turns->arena, &turns->clusters, step->disrupts, cluster);
    }
    VEC_PUSH(turns->arena, &cluster->left, step);
}

bool turns_take(Turns *turns, const Step *step)
{
    if (!step->disrupts)
        return true;
    ClusterTurn *cluster = map_get(&turns->clusters, step->disrupts);
    /* What a replacement has deleted is made again, whatever failed elsewhere. */
    if (cluster->holder)
        return cluster->holder == step->change && (!turns->stopped || step->verb == VERB_CREATE);
    if (turns->stopped)
        return cluster->begun && step->verb == VERB_CREATE && !step->change->live;
    if (!cluster->begun && turns->begun == turns->most)
        return false;
    turns->begun += !cluster->begun;
    cluster->begun = true;
    cluster->holder = step->change;
    return true;
}

static void end_cluster(Turns *turns, ClusterTurn *cluster)
{
    turns->begun -= cluster->begun;
    cluster->begun = false;
    cluster->holder = NULL;
}

/* A later phase waits for all of this one, in every cluster, so no turn is held across phases. */
void turns_done(Turns *turns, const Step *step)
{
    if (!step->disrupts)
        return;
    ClusterTurn *cluster = map_get(&turns->clusters, step->disrupts);
    bool cluster_goes_on = false;
    bool change_goes_on = false;
    size_t kept = 0;
    VEC_EACH(other, &cluster->left) {
        if (*other == step)
            continue;
        cluster_goes_on |= (*other)->phase == step->phase;
        change_goes_on |= (*other)->phase == step->phase && (*other)->change == step->change;
        cluster->left.items[kept++] = *other;
    }
    cluster->left.count = kept;
    if (!change_goes_on)
        cluster->holder = NULL;
    if (!cluster_goes_on)
        end_cluster(turns, cluster);
}

bool turns_give_way(Turns *turns)
{
    bool held = turns->begun > 0;
    MAP_EACH(entry, &turns->clusters)
        end_cluster(turns, entry->value);
    return held;
}
