/*
 * Holding one plan against another.
 */
#include "base/codec.h"
#include "plan/planner.h"

static bool dooms(const Change *change, const char *id)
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

/* What `next` would do beyond `shown`, as a phrase; NULL if nothing. */
static const char *excess(Arena *arena, const Change *next, const Change *shown)
{
    if (!shown || shown->action == ACTION_NONE)
        return "change";
    VEC_EACH(old, &next->doomed)
        if (!dooms(shown, (*old)->id) && !((*old)->temporary && shown->action == ACTION_REPLACE))
            return "be destroyed";
    if (next->owner != OWNER_GKEFORM)
        return "overwrite an object that is not gkeform's";
    if (next->wanted && shown->id && !text_equal(next->id, shown->id))
        return "get another name";
    if (change_creates(shown))
        return NULL;
    if (change_creates(next))
        return "be created";
    VEC_EACH(difference, &next->differences)
        if (!announces(shown, difference))
            return text_format(arena, "change in %s", difference->field->path);
    return NULL;
}

bool plan_within(Diags *diags, const Plan *next, const Plan *shown)
{
    SCRATCH_ARENA(scratch);
    Map by_address = {0};
    bool within = true;
    VEC_EACH(change, &shown->changes)
        if ((*change)->action != ACTION_FORGET)
            map_put(scratch, &by_address, (*change)->address, *change);
    VEC_EACH(item, &next->changes) {
        const Change *change = *item;
        const char *more = change->action == ACTION_NONE || change->action == ACTION_FORGET
                               ? NULL
                               : excess(scratch, change, map_get(&by_address, change->address));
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

const char *plan_digest(Arena *arena, const Plan *plan)
{
    SCRATCH_ARENA(scratch);
    Buf text = {.arena = scratch};
    VEC_EACH(item, &plan->changes) {
        const Change *change = *item;
        buf_printf(&text, "%s %d %d %s\n", change->address, (int)change->action, (int)change->owner,
                   change->id ? change->id : "");
        VEC_EACH(old, &change->doomed)
            buf_printf(&text, "- %s\n", (*old)->id);
        VEC_EACH(difference, &change->differences) {
            json_t *values =
                difference->sensitive
                    ? NULL
                    : json_build(scratch, "[O?O?]", difference->before, difference->after);
            buf_printf(&text, "~ %s %s\n", difference->path,
                       json_print(scratch, values, JSON_COMPACT | JSON_SORT_KEYS));
        }
    }
    return sha256_hex(arena, bytes_of(buf_text(&text)));
}
