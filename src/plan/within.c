/*
 * Whether a plan that was made again during an apply stays within the one that was approved.
 */
#include "plan/planner.h"

static bool deletes(const Change *change, const char *id)
{
    VEC_EACH(old, &change->doomed)
        if (text_equal((*old)->id, id))
            return true;
    return false;
}

static bool announces(const Change *shown, const Difference *difference)
{
    VEC_EACH(known, &shown->differences) {
        if (known->pending ? field_within(difference->path, known->path) ||
                                 field_within(known->path, difference->path)
                           : text_equal(known->path, difference->path) &&
                                 (known->after == difference->after ||
                                  json_equal(known->after, difference->after)))
            return difference->impact <= known->impact;
    }
    return false;
}

/* Whether the successor may start with fewer nodes than what it takes over from. */
static bool may_lose_nodes(const Change *change)
{
    VEC_EACH(old, &change->predecessors)
        if (old->nodes < 0)
            return true;
    return change->shortfall > 0;
}

/* What `next` would do beyond `shown`, as a phrase; NULL if nothing. */
static const char *excess(Arena *arena, const Change *next, const Change *shown)
{
    if (!shown || shown->action == ACTION_NONE)
        return "change";
    VEC_EACH(old, &next->doomed)
        if (!deletes(shown, (*old)->id) && !((*old)->temporary && shown->action == ACTION_REPLACE))
            return "be destroyed";
    VEC_EACH(content, &next->collateral)
        if (content->id && !contents_have(&shown->collateral, content->id))
            return text_format(arena, "take the %s with it", content->title);
    if (next->owner != OWNER_GKEFORM)
        return "overwrite an object that is not gkeform's";
    if (next->wanted && shown->id && !text_equal(next->id, shown->id))
        return "get another name";
    if (may_lose_nodes(next) && !may_lose_nodes(shown))
        return "risk losing nodes";
    if (change_creates(shown))
        return NULL;
    if (change_creates(next))
        return "be created";
    VEC_EACH(difference, &next->differences)
        if (!announces(shown, difference))
            return text_format(arena, "change in %s", difference->field->path);
    return NULL;
}

/* An address can have both a wanted object and one that goes, which is then known by its id. */
static const Change *counterpart(const Map *shown, const Change *change)
{
    const Change *found = change->wanted ? map_get(shown, change->address) : NULL;
    VEC_EACH(old, &change->doomed)
        found = found ? found : map_get(shown, (*old)->id);
    return found || change->wanted || !change->id ? found : map_get(shown, change->id);
}

bool plan_within(Diags *diags, const Plan *next, const Plan *shown)
{
    SCRATCH_ARENA(scratch);
    Map announced = {0};
    bool within = true;
    VEC_EACH(item, &shown->changes) {
        const Change *change = *item;
        if (change->action != ACTION_FORGET)
            map_put(scratch, &announced, change->wanted ? change->address : change->id, change);
        VEC_EACH(old, &change->doomed)
            map_put(scratch, &announced, (*old)->id, change);
    }
    VEC_EACH(item, &next->changes) {
        const Change *change = *item;
        const char *more = change->action == ACTION_NONE || change->action == ACTION_FORGET
                               ? NULL
                               : excess(scratch, change, counterpart(&announced, change));
        if (!more)
            continue;
        within = false;
        diag_error(diags, change->written ? change->written->range : NO_RANGE, "plan-exceeded",
                   "The plan no longer holds",
                   "%s would now %s, which the plan did not show. Nothing more was changed; run "
                   "apply again to see a new plan.",
                   change->address, more);
    }
    return within;
}
