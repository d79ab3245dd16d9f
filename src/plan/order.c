/*
 * The steps of all changes become one graph.
 *
 * Whatever is made or changed goes first, each after what it needs. Only when all of that has
 * succeeded is anything deleted, rank by rank, and last of all is access taken away.
 */
#include "plan/planner.h"

typedef struct Ordering {
    Planner *planner;
    Map batches;  /* in the current level or stage */
    size_t fence; /* the index of the last barrier between stages */
} Ordering;

static bool builds(const Change *change)
{
    VEC_EACH(step, &change->steps)
        if ((*step)->phase == PHASE_BUILD)
            return true;
    return false;
}

/* Lists each change after what it needs. An edge that closes a cycle is passed over. */
static void walk(Planner *planner, Change *change, Changes *sorted)
{
    Node *node = node_of(change);
    if (node->visit == planner->walks)
        return;
    node->visit = planner->walks;
    size_t depth = 1;
    size_t kept = 0;
    VEC_EACH(need, &change->needs) {
        walk(planner, *need, sorted);
        size_t after = node_of(*need)->depth;
        if (after == 0)
            continue;
        change->needs.items[kept++] = *need;
        after += builds(*need);
        depth = after > depth ? after : depth;
    }
    change->needs.count = kept;
    node->depth = depth;
    node->position = sorted->count;
    VEC_PUSH(planner->arena, sorted, change);
}

static int by_depth(const void *a, const void *b)
{
    const Node *first = node_of(*(Change *const *)a);
    const Node *second = node_of(*(Change *const *)b);
    if (first->depth != second->depth)
        return first->depth < second->depth ? -1 : 1;
    return first->position < second->position ? -1 : 1;
}

static void add_edge(Arena *arena, const Steps *steps, Step *step, size_t index)
{
    if (index == step->index ||
        (step->after.count && step->after.items[step->after.count - 1] == index))
        return;
    VEC_PUSH(arena, &step->after, index);
    step->pending |= steps->items[index]->pending;
}

static void append(Planner *planner, Step *step)
{
    step->index = planner->plan->steps.count;
    VEC_PUSH(planner->arena, &planner->plan->steps, step);
}

static Step *add_barrier(Planner *planner, const char *key)
{
    Step *barrier = ARENA_NEW(planner->arena, Step);
    *barrier = (Step){.key = key, .label = "Waiting"};
    append(planner, barrier);
    return barrier;
}

static void merge(Arena *arena, Step *into, const Step *step)
{
    json_array_extend(into->data, step->data);
    VEC_PUSH(arena, &into->also, step->change);
    VEC_EACH(entry, &step->intent)
        VEC_PUSH(arena, &into->intent, *entry);
    VEC_EACH(entry, &step->record)
        VEC_PUSH(arena, &into->record, *entry);
    VEC_EACH(id, &step->forget)
        VEC_PUSH(arena, &into->forget, *id);
    VEC_EACH(successor, &step->successors)
        VEC_PUSH(arena, &into->successors, *successor);
}

/* Puts the step after the one whose index plus one is `tail`, and returns its own such number. */
static size_t place(Ordering *ordering, Step *step, size_t tail)
{
    Planner *planner = ordering->planner;
    const Steps *steps = &planner->plan->steps;
    bool joins = step->batch && !(tail && steps->items[tail - 1]->pending);
    Step *batch = joins ? map_get(&ordering->batches, step->batch) : NULL;
    if (batch && tail <= batch->index + 1) {
        merge(planner->arena, batch, step);
        step = batch;
    } else {
        append(planner, step);
        if (joins)
            map_put(planner->arena, &ordering->batches, step->batch, step);
    }
    if (tail)
        add_edge(planner->arena, steps, step, tail - 1);
    return step->index + 1;
}

/* One step after which all that the change needs is in place. */
static size_t join_needs(Planner *planner, const Change *change)
{
    size_t only = 0;
    Step *barrier = NULL;
    VEC_EACH(need, &change->needs) {
        size_t tail = node_of(*need)->tail;
        if (!tail || tail == only)
            continue;
        if (only && !barrier) {
            barrier =
                add_barrier(planner, text_format(planner->arena, "before %s", change->address));
            add_edge(planner->arena, &planner->plan->steps, barrier, only - 1);
        }
        if (barrier)
            add_edge(planner->arena, &planner->plan->steps, barrier, tail - 1);
        only = tail;
    }
    return barrier ? barrier->index + 1 : only;
}

/* Changes of one depth do not need each other's steps, so their batches can be joined. */
static void place_level(Ordering *ordering, Change *const *level, size_t count)
{
    ordering->batches = (Map){0};
    for (size_t i = 0; i < count; i++)
        node_of(level[i])->tail = join_needs(ordering->planner, level[i]);
    for (size_t i = 0; i < count; i++) {
        Node *node = node_of(level[i]);
        VEC_EACH(step, &level[i]->steps)
            if ((*step)->phase == PHASE_BUILD)
                node->tail = place(ordering, *step, node->tail);
    }
}

/* Returns the number of a step after which everything so far has succeeded; 0 if there is none. */
static size_t fence(Ordering *ordering, Phase phase, Rank rank)
{
    Planner *planner = ordering->planner;
    size_t count = planner->plan->steps.count;
    if (count == 0)
        return 0;
    Step *barrier = add_barrier(planner, text_format(planner->arena, "stage %d.%d", phase, rank));
    barrier->phase = phase;
    for (size_t i = ordering->fence; i < count; i++)
        add_edge(planner->arena, &planner->plan->steps, barrier, i);
    ordering->fence = count;
    return count + 1;
}

static void place_stage(Ordering *ordering, Phase phase, Rank rank)
{
    Planner *planner = ordering->planner;
    bool fenced = false;
    size_t start = 0;
    ordering->batches = (Map){0};
    VEC_EACH(change, &planner->changes) {
        size_t tail = 0;
        VEC_EACH(step, &(*change)->steps) {
            if ((*step)->phase != phase || (*change)->kind->rank != rank)
                continue;
            if (!fenced)
                start = fence(ordering, phase, rank);
            fenced = true;
            tail = place(ordering, *step, tail ? tail : start);
        }
    }
}

void planner_order(Planner *planner)
{
    Ordering ordering = {planner};
    Changes sorted = {0};
    planner->walks++;
    VEC_EACH(change, &planner->changes)
        walk(planner, *change, &sorted);
    VEC_SORT(&sorted, by_depth);
    for (size_t start = 0, end = 0; start < sorted.count; start = end) {
        while (end < sorted.count &&
               node_of(sorted.items[end])->depth == node_of(sorted.items[start])->depth)
            end++;
        place_level(&ordering, sorted.items + start, end - start);
    }
    for (Phase phase = PHASE_CLEAN_UP; phase <= PHASE_CLOSE; phase++)
        for (Rank rank = RANK_WORKLOAD; rank <= RANK_SERVICE; rank++)
            place_stage(&ordering, phase, rank);
}
