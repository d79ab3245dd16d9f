/*
 * What the engine must know to run the steps safely: the successors that each deletion waits for
 * (resource/gate.h), and which steps are disruptions (engine/turns.h).
 */
#include "plan/planner.h"
#include "resource/compare.h"
#include "resource/gate.h"
#include "resource/kinds/gke.h"

/* The steps that delete what is no longer needed, by the id of each object that goes. */
static Map final_deletions(const Planner *planner)
{
    Map steps = {0};
    VEC_EACH(change, &planner->changes) {
        VEC_EACH(item, &(*change)->steps) {
            const Step *step = *item;
            if (step->phase == PHASE_BUILD || !(step->request.method || step->build))
                continue;
            if (step->verb == VERB_DELETE)
                map_put(planner->arena, &steps, step->id, step);
            VEC_EACH(id, &step->forget)
                map_put(planner->arena, &steps, *id, step);
        }
    }
    return steps;
}

static void add_gate(Arena *arena, const Map *deletions, const Change *change, const Owned *old)
{
    Step *step = map_get(deletions, old->id);
    if (step && change->wanted && change->wanted->id)
        gate_add(arena, step, change, change->wanted, old);
}

/* A pool's predecessors include what it dooms, and pools that other changes delete. */
static void add_gates(Planner *planner)
{
    Map deletions = final_deletions(planner);
    VEC_EACH(item, &planner->changes) {
        const Change *change = *item;
        VEC_EACH(old, &change->predecessors)
            add_gate(planner->arena, &deletions, change, old->pool);
        for (size_t i = 0; !change->predecessors.count && i < change->doomed.count; i++)
            add_gate(planner->arena, &deletions, change, change->doomed.items[i]);
    }
}

/* Whether running workloads, or whoever uses their control plane, notice the step. */
static bool disrupts(const Step *step)
{
    const Change *change = step->change;
    if (change->broken && !gke_works(change->live))
        return false;
    /* From the first deletion on, a replacement under one name is an outage until it is done. */
    const Change *cluster = change->parent ? change->parent : change;
    if (change->wanted && (change_deletes_own_id(change) || change_deletes_own_id(cluster)))
        return true;
    if (step->verb == VERB_DELETE)
        return step->phase != PHASE_BUILD;
    return !change_creates(change) && differences_impact(&step->differences) > IMPACT_IN_PLACE;
}

static void mark_disruptions(Planner *planner)
{
    VEC_EACH(change, &planner->changes)
        VEC_EACH(step, &(*change)->steps)
            if ((*step)->request.api == API_CONTAINER && (*step)->request.method && disrupts(*step))
                (*step)->disrupts = id_through(planner->arena, (*step)->id, "clusters");
}

void planner_safeguard_steps(Planner *planner)
{
    add_gates(planner);
    mark_disruptions(planner);
}
