/*
 * What a plan does, as digests that a saved plan can keep.
 */
#include "base/codec.h"
#include "plan/planner.h"

typedef struct Digesting {
    Arena *arena;
    Buf open, sensitive;
} Digesting;

static void add_value(Digesting *self, const char *path, const json_t *value, bool sensitive)
{
    json_t *list = json_build(self->arena, "[O?]", value);
    buf_printf(&self->open, "%s\n", path);
    buf_printf(sensitive ? &self->sensitive : &self->open, "%s\n",
               json_print(self->arena, list, JSON_COMPACT | JSON_SORT_KEYS));
}

/* A new object has no differences: all of its body is what the plan does. */
static void add_body(Digesting *self, const Resource *wanted, const char *path, json_t *value)
{
    const char *key = NULL;
    json_t *member = NULL;
    const Field *field = field_find(wanted->kind->fields, path);
    bool secret = field && (field->flags & FIELD_SECRET);
    if (secret || !json_is_object(value)) {
        add_value(self, path, value, secret || resource_is_sensitive(wanted, path));
        return;
    }
    json_object_foreach(value, key, member)
        add_body(self, wanted, *path ? text_format(self->arena, "%s.%s", path, key) : key, member);
}

static void add_change(Digesting *self, const Change *change)
{
    buf_printf(&self->open, "%s %d %d %s\n", change->address, (int)change->action,
               (int)change->owner, change->id ? change->id : "");
    VEC_EACH(old, &change->doomed)
        buf_printf(&self->open, "- %s\n", (*old)->id);
    VEC_EACH(content, &change->collateral)
        if (content->id)
            buf_printf(&self->open, "- %s\n", content->id);
    VEC_EACH(effect, &change->side_effects)
        buf_printf(&self->open, "~ %s\n", effect->id);
    VEC_EACH(difference, &change->differences) {
        add_value(self, difference->path, difference->before, difference->sensitive);
        add_value(self, difference->path, difference->after, difference->sensitive);
    }
    if (change->wanted && change_creates(change)) {
        buf_printf(&self->open, "+ %d %d\n", change->wanted->lifecycle.deletion_protection,
                   change->wanted->remove_default_pool);
        add_body(self, change->wanted, "", change->wanted->body);
    }
}

PlanDigest plan_digest(Arena *arena, const Plan *plan)
{
    SCRATCH_ARENA(scratch);
    Digesting self = {scratch, {.arena = scratch}, {.arena = scratch}};
    VEC_EACH(change, &plan->changes)
        add_change(&self, *change);
    const char *sensitive = buf_text(&self.sensitive);
    return (PlanDigest){sha256_hex(arena, bytes_of(buf_text(&self.open))),
                        *sensitive ? sha256_hex(arena, bytes_of(sensitive)) : NULL};
}
