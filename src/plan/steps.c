/*
 * Each change becomes its own steps, with the edits of the record that go with them.
 */
#include "plan/planner.h"
#include "resource/calls.h"

/* A step that sends nothing, and only edits the record. */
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
    ownership_keep_creating(entry, change->owned);
    return entry;
}

static bool entry_differs(const Change *change)
{
    return !owned_equal(change->owned, change->entry);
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

/* Whether one of its steps already waits until the object is ready. */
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
    bool again = change_deletes_own_id(change);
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

void planner_make_steps(Planner *planner)
{
    VEC_EACH(item, &planner->changes) {
        Change *change = *item;
        if (!change_creates(change))
            continue;
        VEC_EACH(need, &change->needs)
            node_of(*need)->ensured = ((*need)->kind->flags & KIND_ENSURED) && (*need)->live;
    }
    VEC_EACH(change, &planner->changes)
        if (node_of(*change)->selected)
            add_steps(planner->arena, *change);
}
