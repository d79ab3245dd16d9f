/*
 * Each change becomes its own steps, with the edits of the record that go with them.
 */
#include "plan/planner.h"
#include "resource/calls.h"
#include "resource/compare.h"
#include "resource/gate.h"
#include "resource/kinds.h"
#include "resource/kinds/gke.h"

static bool reaches(Planner *planner, const Change *from, const Change *goal)
{
    if (from == goal || node_of(from)->visit == planner->walks)
        return from == goal;
    node_of(from)->visit = planner->walks;
    VEC_EACH(need, &from->needs)
        if (reaches(planner, *need, goal))
            return true;
    return false;
}

/* Whether the pool is an ordinary one, which a cluster's create call can carry. */
static bool ordinary(const Change *pool, const Change *cluster)
{
    const json_t *body = pool->wanted->body;
    const json_t *whole = cluster->wanted->body;
    const char *version = json_text_at(body, "version");
    const char *range = json_text_at(body, "networkConfig.podRange");
    return !pool->pending && text_equal(pool->wanted->version, cluster->wanted->version) &&
           !node_pool_has_gpus(body) && !json_object_size(json_at(body, "config.sandboxConfig")) &&
           !text_starts(json_text_at(body, "config.imageType"), "WINDOWS") &&
           (text_empty(version) ||
            text_equal(version, json_text_at(whole, "initialClusterVersion"))) &&
           (text_empty(range) ||
            text_equal(range, json_text_at(whole, "ipAllocationPolicy.clusterSecondaryRangeName")));
}

static bool must_follow(Planner *planner, const Change *pool, const Change *cluster)
{
    planner->walks++;
    VEC_EACH(item, &pool->needs) {
        const Change *need = *item;
        bool own_rule =
            need->kind == &firewall_kind && text_equal(need->wanted->call, pool->wanted->call);
        if (need != cluster && (own_rule || reaches(planner, need, cluster)))
            return true;
    }
    return false;
}

/* One long operation makes the cluster and its ordinary pools. */
static void fold_pools(Planner *planner, Change *cluster)
{
    const Resource *wanted = cluster->wanted;
    if (cluster->pending || json_true_at(wanted->body, "autopilot.enabled") ||
        (!json_at(wanted->body, "nodePools") && !wanted->remove_default_pool))
        return;
    VEC_EACH(item, &cluster->children) {
        Change *pool = *item;
        if (pool->kind != &node_pool_kind || !change_creates(pool) || !ordinary(pool, cluster) ||
            must_follow(planner, pool, cluster))
            continue;
        pool->folded_in = cluster;
        VEC_EACH(need, &pool->needs)
            if (*need != cluster)
                VEC_PUSH(planner->arena, &cluster->needs, *need);
    }
}

static bool has_gpus(const Change *pool)
{
    return node_pool_has_gpus(pool->wanted->body);
}

/* GKE taints a GPU pool only if the cluster has a pool without GPUs by then. */
static void put_gpus_last(Planner *planner, const Change *cluster)
{
    Change *plain = NULL;
    VEC_EACH(child, &cluster->children)
        if (!plain && (*child)->kind == &node_pool_kind && !has_gpus(*child))
            plain = *child;
    VEC_EACH(child, &cluster->children) {
        if (!plain || !change_creates(plain) || (*child)->kind != &node_pool_kind ||
            !has_gpus(*child))
            continue;
        planner->walks++;
        if (!reaches(planner, plain, *child))
            VEC_PUSH(planner->arena, &(*child)->needs, plain);
    }
}

static Step *add_note(Arena *arena, Change *change, const char *label)
{
    Resource target = {change->kind, change->address, .id = change->id};
    Step *step = step_add(arena, change, &target, VERB_NONE, label, (Request){0});
    step->key = text_format(arena, "%s: %s", change->address, label);
    return step;
}

static bool deletes(const Change *change, const char *id)
{
    VEC_EACH(step, &change->steps)
        if (strings_contain(&(*step)->forget, id))
            return true;
    return false;
}

static void add_deletion(Arena *arena, Change *change, const Owned *old, Phase phase)
{
    size_t first = change->steps.count;
    if (old->kind->destroy) {
        old->kind->destroy(arena, change, old);
    } else {
        Step *note = add_note(arena, change, "Forgetting");
        VEC_PUSH(arena, &note->forget, old->id);
    }
    for (size_t i = first; i < change->steps.count; i++)
        change->steps.items[i]->phase = phase;

    Step *last = change->steps.items[change->steps.count - 1];
    VEC_EACH(id, &node_of(change)->takes)
        if (text_equal(id_through(arena, *id, "clusters"), old->id))
            VEC_PUSH(arena, &last->forget, *id);
}

/* Until an update is through, the record names both the old fields and the new. */
static const Owned *entry_meanwhile(Arena *arena, const Change *change)
{
    Owned *entry = arena_copy(arena, change->entry, sizeof *entry);
    entry->fields = (Strings){0};
    for (int i = 0; i < 2; i++)
        VEC_EACH(path, i ? &change->owned->fields : &change->entry->fields)
            strings_add_once(arena, &entry->fields, *path);
    entry->deletion_protection |= change->owned->deletion_protection;
    entry->creating = change->owned->creating;
    entry->accepted = change->owned->accepted;
    entry->begun = change->owned->begun;
    return entry;
}

static bool entry_differs(const Change *change)
{
    SCRATCH_ARENA(scratch);
    return !json_equal(owned_to_json(scratch, change->owned),
                       owned_to_json(scratch, change->entry));
}

static void add_update(Arena *arena, Change *change)
{
    const Kind *kind = change->kind;
    bool unfinished = change->owned && change->owned->creating && !change->broken && kind->await;
    if (unfinished && !change->differences.count)
        kind->await(arena, change);
    if (change->differences.count && kind->update)
        kind->update(arena, change);
    if (!change->steps.count && change->owned && entry_differs(change))
        add_note(arena, change, "Recording");
    if (!change->steps.count)
        return;

    Step *last = change->steps.items[0];
    if (change->owned && last->request.method && !last->intent.count && entry_differs(change))
        VEC_PUSH(arena, &last->intent, entry_meanwhile(arena, change));
    VEC_EACH(step, &change->steps)
        last = (*step)->phase >= last->phase ? *step : last;
    if (!last->record.count)
        VEC_PUSH(arena, &last->record, change->entry);
}

static bool waits(const Change *change)
{
    VEC_EACH(step, &change->steps)
        if ((*step)->poll && text_equal((*step)->id, change->id))
            return true;
    return false;
}

static void add_build(Arena *arena, Change *change)
{
    const Kind *kind = change->kind;
    bool again = change_dooms_itself(change);
    if (again && kind->replace) {
        kind->replace(arena, change);
    } else if (change_creates(change)) {
        if (again)
            add_deletion(arena, change, change->owned ? change->owned : change->entry, PHASE_BUILD);
        if (!change->folded_in)
            kind->create(arena, change);
    } else if (change->live) {
        add_update(arena, change);
    }
}

static void add_steps(Arena *arena, Change *change)
{
    const Node *node = node_of(change);
    if (change->pending && change->action != ACTION_NONE) {
        add_note(arena, change, "Waiting for values")->pending = true;
        return;
    }
    if (change->wanted)
        add_build(arena, change);
    if (node->ensured)
        change->kind->create(arena, change);
    VEC_EACH(old, &change->doomed) {
        if (deletes(change, (*old)->id))
            continue;
        if (change->wanted && change->kind->await && !waits(change))
            change->kind->await(arena, change);
        add_deletion(arena, change, *old, PHASE_CLEAN_UP);
    }
    Strings stale = {0};
    VEC_EACH(id, &node->stale) {
        bool made_again = false;
        VEC_EACH(step, &change->steps)
            made_again |= text_equal((*step)->id, *id);
        if (!made_again)
            VEC_PUSH(arena, &stale, *id);
    }
    if (stale.count)
        add_note(arena, change,
                 text_format(arena, "Forgetting %s", text_last_part(stale.items[0], '/')))
            ->forget = stale;
}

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
    if (change->wanted && (change_dooms_itself(change) || change_dooms_itself(cluster)))
        return true;
    if (step->verb == VERB_DELETE)
        return step->phase != PHASE_BUILD && (change->wanted || step->kind == &node_pool_kind);
    return !change_creates(change) && differences_impact(&step->differences) > IMPACT_IN_PLACE;
}

static void mark_disruptions(Planner *planner)
{
    VEC_EACH(change, &planner->changes)
        VEC_EACH(step, &(*change)->steps)
            if ((*step)->request.api == API_CONTAINER && (*step)->request.method && disrupts(*step))
                (*step)->disrupts = id_through(planner->arena, (*step)->id, "clusters");
}

void planner_make_steps(Planner *planner)
{
    VEC_EACH(item, &planner->changes) {
        Change *change = *item;
        put_gpus_last(planner, change);
        if (!change_creates(change))
            continue;
        if (change->kind == &cluster_kind)
            fold_pools(planner, change);
        VEC_EACH(need, &change->needs)
            node_of(*need)->ensured = ((*need)->kind->flags & KIND_ENSURED) && (*need)->live;
    }
    VEC_EACH(change, &planner->changes)
        if (node_of(*change)->selected)
            add_steps(planner->arena, *change);
    add_gates(planner);
    if (!planner->options->destroy)
        mark_disruptions(planner);
}
