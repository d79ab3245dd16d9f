/*
 * -replace: a new pool for a sick one, although its settings are as the files want them.
 *
 * It is for kinds that can be replaced under their name with no loss, which have a `replace` hook.
 */
#include "base/suggest.h"
#include "plan/planner.h"

void planner_force_replacement(const Planner *planner, Change *change)
{
    if (!change->kind->replace || !change->wanted || !change->live ||
        !strings_contain(&planner->options->replace, change->address))
        return;
    change->impact = IMPACT_REPLACES;
    change->reason = "-replace names it";
}

static void refuse(Planner *planner, const char *address, const char *problem)
{
    diag_error(planner->diags, NO_RANGE, "replace-unknown", "Cannot follow -replace", "%s %s",
               address, problem);
}

static const char *hint(const Planner *planner, const char *address)
{
    Strings pools = {0};
    VEC_EACH(change, &planner->changes)
        if ((*change)->kind->replace && (*change)->wanted)
            VEC_PUSH(planner->arena, &pools, (*change)->address);
    VEC_EACH(pool, &pools)
        if (address_contains(address, *pool))
            return text_format(planner->arena, " Name one in full, such as '%s'.", *pool);
    return suggest_sentence(planner->arena, address, &pools);
}

void planner_check_replace(Planner *planner)
{
    Arena *arena = planner->arena;
    VEC_EACH(address, &planner->options->replace) {
        const Change *change = map_get(&planner->by_address, *address);
        if (!change || !change->wanted)
            refuse(planner, *address,
                   text_format(arena, "is no node pool in the files.%s", hint(planner, *address)));
        else if (!change->kind->replace)
            refuse(planner, *address,
                   text_format(arena,
                               "is no node pool, and nothing could do the work of the %s while it "
                               "is made again. Give it a new name instead.",
                               change->kind->noun));
        else if (!node_of(change)->selected)
            refuse(planner, *address, "is outside what -target names.");
    }
}
