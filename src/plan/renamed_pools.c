/*
 * Which new pools take over from each pool whose address is gone, as after a rename.
 *
 * The best pair of a cluster is made first, then the best of the rest. What a successor has no room
 * for goes to other new pools that fit as well. The record keeps these choices, because to a
 * resumed apply a new pool is no longer new.
 */
#include "plan/planner.h"
#include "plan/pool_likeness.h"
#include "resource/calls.h"
#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/kinds/gke.h"
#include "resource/kinds/node_pool_size.h"

#define SUCCEEDS "succeeds" /* in the successor's memo: the ids of those renamed pools */

typedef struct Candidate {
    Change *change;
    int64_t room; /* the nodes that its limit still allows; negative if it has been given more */
    bool taken;
} Candidate;

typedef VEC(Candidate) Candidates;

/* A candidate, as one leaving pool sees it. */
typedef struct Option {
    Candidate *candidate;
    size_t fit;
    size_t resemblance;
    int64_t nodes; /* that it takes, once it is chosen */
} Option;

typedef struct LeavingPool {
    Change *change; /* the one that deletes it */
    bool now;       /* and not only once -max-impact or -target no longer holds that back */
    Predecessor old;
    VEC(Option) options;
    VEC(Option *) chosen;
} LeavingPool;

/* The pools that come to one cluster, and those whose workloads need a place there. */
typedef struct Turnover {
    Candidates candidates;
    VEC(LeavingPool) leaving;
} Turnover;

static Turnover *turnover_of(Arena *arena, Map *clusters, const char *id)
{
    const char *cluster = id_through(arena, id, "clusters");
    if (!map_has(clusters, cluster))
        map_put(arena, clusters, cluster, ARENA_NEW(arena, Turnover));
    return map_get(clusters, cluster);
}

static void add_candidate(Planner *planner, Map *clusters, Change *change)
{
    Arena *arena = planner->arena;
    if (change->kind == &node_pool_kind && change->wanted && change->id &&
        (change->action == ACTION_CREATE || (change->owned && change->owned->memo)))
        VEC_PUSH(arena, &turnover_of(arena, clusters, change->id)->candidates,
                 (Candidate){change, .taken = change->predecessors.count > 0});
}

/* The workloads of a cluster that is replaced move to its successor. */
static void add_leaving(Planner *planner, Map *clusters, Change *change, const Owned *pool,
                        bool now)
{
    Arena *arena = planner->arena;
    const Change *deleter = map_get(&planner->vanishing, id_through(arena, pool->id, "clusters"));
    if (deleter && !(deleter->wanted && deleter->id))
        return;
    Turnover *turnover = turnover_of(arena, clusters, deleter ? deleter->id : pool->id);
    if (!now && !turnover->candidates.count)
        return;
    Predecessor old = planner_read_predecessor(planner, pool);
    old.renamed = true;
    if (old.live)
        VEC_PUSH(arena, &turnover->leaving, (LeavingPool){change, now, old});
}

static void find_leaving(Planner *planner, Map *clusters, Change *change)
{
    Arena *arena = planner->arena;
    if (change->kind == &node_pool_kind && !change->wanted)
        VEC_EACH(old, &node_of(change)->claims)
            add_leaving(planner, clusters, change, *old, change->action == ACTION_DELETE);
    const Difference *removal = differences_find(&change->differences, "removeDefaultPool");
    const Difference *later = differences_find(&change->postponed, "removeDefaultPool");
    if (change->kind == &cluster_kind && change->wanted && !change_creates(change) &&
        (later || (removal && removal->impact > IMPACT_IN_PLACE))) {
        Owned *pool = ARENA_NEW(arena, Owned);
        *pool = (Owned){
            &node_pool_kind,
            text_format(arena, "%s/nodePools/%s", change->id, cluster_built_in_pool(change)),
            change->address, change->wanted->version};
        add_leaving(planner, clusters, change, pool, !later);
    }
}

static void list_options(Arena *arena, LeavingPool *pool, Candidates *candidates)
{
    VEC_EACH(candidate, candidates) {
        const Change *change = candidate->change;
        const json_t *body = change->wanted->body;
        Option option = {
            candidate, pool_fit(pool->old.live, body),
            pool_resemblance(arena, pool->old.live, body, text_last_part(change->id, '/'))};
        bool recorded = change->owned &&
                        json_find(json_at(change->owned->memo, SUCCEEDS), "", pool->old.pool->id);
        if (recorded || (change->action == ACTION_CREATE && option.fit))
            VEC_PUSH(arena, &pool->options, option);
    }
}

/* `b` may be NULL. */
static bool is_better(const Option *a, const Option *b)
{
    if (!b || a->fit != b->fit)
        return !b || a->fit > b->fit;
    if (a->candidate->taken != b->candidate->taken)
        return b->candidate->taken;
    return a->resemblance > b->resemblance;
}

/* A temporary pool holds the workloads of the pool beside it, so it needs no room of its own. */
static void choose(Arena *arena, LeavingPool *pool, Option *option, int64_t nodes)
{
    VEC_PUSH(arena, &pool->chosen, option);
    option->nodes = nodes;
    if (pool->old.pool->temporary)
        return;
    option->candidate->taken = true;
    option->candidate->room -= nodes;
}

/* False if no pool without a successor has an option. */
static bool make_best_pair(Arena *arena, Turnover *turnover)
{
    LeavingPool *whose = NULL;
    Option *best = NULL;
    VEC_EACH(pool, &turnover->leaving) {
        for (size_t i = 0; !pool->chosen.count && i < pool->options.count; i++) {
            if (is_better(&pool->options.items[i], best)) {
                best = &pool->options.items[i];
                whose = pool;
            }
        }
    }
    if (best)
        choose(arena, whose, best, whose->old.nodes < 0 ? 0 : whose->old.nodes);
    return best != NULL;
}

static void spread_excess(Arena *arena, LeavingPool *pool)
{
    Option *first = pool->chosen.items[0];
    while (first->candidate->room < 0 && first->nodes > 0 && !pool->old.pool->temporary) {
        Option *next = NULL;
        VEC_EACH(option, &pool->options)
            if (option->fit == first->fit && option->candidate->room > 0 && is_better(option, next))
                next = option;
        if (!next)
            return;
        int64_t nodes = -first->candidate->room;
        nodes = nodes < first->nodes ? nodes : first->nodes;
        nodes = nodes < next->candidate->room ? nodes : next->candidate->room;
        first->nodes -= nodes;
        first->candidate->room += nodes;
        choose(arena, pool, next, nodes);
    }
}

static void remember(Arena *arena, Change *successor, const Owned *pool)
{
    if (!successor->entry)
        return;
    Owned *entry = arena_copy(arena, successor->entry, sizeof *entry);
    entry->memo = entry->memo ? json_clone(arena, entry->memo) : json_new_object(arena);
    json_array_append(json_array_at(entry->memo, SUCCEEDS), json_new_text(arena, pool->id));
    successor->entry = entry;
}

/* The last successor also takes the nodes that the pool gains before it goes. */
static void hand_over(Arena *arena, const LeavingPool *pool)
{
    Strings names = {0};
    Predecessor part = pool->old;
    for (size_t i = 0; i < pool->chosen.count; i++) {
        const Option *option = pool->chosen.items[i];
        Change *successor = option->candidate->change;
        remember(arena, successor, part.pool);
        part.at_most = i + 1 < pool->chosen.count ? option->nodes : NO_NODE_LIMIT;
        if (pool->now)
            VEC_PUSH(arena, &successor->predecessors, part);
        part.elsewhere += option->nodes;
        VEC_PUSH(arena, &names, text_last_part(successor->id, '/'));
    }
    if (pool->now && (names.count || part.nodes))
        VEC_PUSH(arena, &pool->change->remarks,
                 text_format(arena, "%s has %s, and %s take%s over",
                             text_last_part(part.pool->id, '/'), nodes_text(arena, part.nodes),
                             names.count ? strings_prose(arena, &names, "and") : "no new pool",
                             names.count > 1 ? "" : "s"));
}

static void pair_up(Planner *planner, Turnover *turnover)
{
    Arena *arena = planner->arena;
    VEC_EACH(candidate, &turnover->candidates) {
        const Change *change = candidate->change;
        candidate->room = node_pool_limit(change, change->wanted->body,
                                          node_pool_zones(arena, planner->world, change));
    }
    VEC_EACH(pool, &turnover->leaving)
        list_options(arena, pool, &turnover->candidates);
    while (make_best_pair(arena, turnover))
        continue;
    VEC_EACH(pool, &turnover->leaving) {
        if (pool->chosen.count)
            spread_excess(arena, pool);
        hand_over(arena, pool);
    }
}

void planner_pair_renamed_pools(Planner *planner)
{
    Map clusters = {0}; /* ids to Turnover */
    VEC_EACH(change, &planner->changes)
        if ((*change)->owner == OWNER_GKEFORM)
            add_candidate(planner, &clusters, *change);
    VEC_EACH(change, &planner->changes)
        if ((*change)->owner == OWNER_GKEFORM)
            find_leaving(planner, &clusters, *change);
    MAP_EACH(entry, &clusters) {
        Turnover *turnover = entry->value;
        if (turnover->leaving.count)
            pair_up(planner, turnover);
    }
}
