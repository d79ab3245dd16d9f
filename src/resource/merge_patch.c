#include "resource/merge_patch.h"

#include <string.h>

#include "resource/compare.h"
#include "resource/same.h"

bool dependent_is_allowed(const Dependent *row, const json_t *object)
{
    const json_t *value = json_at(object, row->needs);
    return row->value ? text_equal(json_string_value(value), row->value) : !json_is_zero(value);
}

void merge_patch_refine(Arena *arena, World *world, Change *change)
{
    (void)arena;
    (void)world;
    for (const Dependent *row = change->kind->dependents; row && row->path; row++)
        if (!dependent_is_allowed(row, change->live) && !json_at(change->wanted->body, row->path) &&
            !differences_find(&change->differences, row->needs))
            change_drop(change, row->path);
}

/* Adds to `after` each member of `before` that it lacks, as removed. */
static void name_removals(Arena *arena, json_t *after, const json_t *before)
{
    const char *key;
    json_t *old;
    json_object_foreach((json_t *)before, key, old) {
        json_t *new = json_object_get(after, key);
        if (json_is_object(new))
            name_removals(arena, new, old);
        else if (!new)
            json_object_set(after, key, json_is_array(old) ? json_new_array(arena) : json_null());
    }
}

json_t *merge_patch_whole(Arena *arena, const Change *change, const Differences *differences,
                          const json_t *live)
{
    const Kind *kind = change->kind;
    json_t *before = differences_apply(arena, kind, &(Differences){0}, live);
    json_t *after = differences_apply(arena, kind, differences, live);
    for (const Dependent *row = kind->dependents; row && row->path; row++) {
        if (dependent_is_allowed(row, after) || json_at(change->wanted->body, row->path))
            continue;
        json_remove(after, row->path);
        if (json_is_false(json_at(after, row->needs))) /* "enable": false is sent alone */
            json_remove(before, row->path);
    }
    const char *key;
    json_t *member;
    json_object_foreach(before, key, member)
        if (json_object_size(member) && !json_object_size(json_object_get(after, key)))
            json_object_del(after, key);
    name_removals(arena, after, before);
    return after;
}

json_t *merge_patch(Arena *arena, const Change *change, const Differences *differences,
                    const json_t *live)
{
    json_t *whole = merge_patch_whole(arena, change, differences, live);
    json_t *patch = json_new_object(arena);
    VEC_EACH(difference, differences) {
        const char *name = text_copy_n(arena, difference->path, strcspn(difference->path, "."));
        json_t *value = json_at(whole, name);
        if (json_is_null(value) && json_is_string(json_at(live, name)))
            value = json_new_text(arena, "");
        json_object_set(patch, name, value ? value : json_null());
    }
    return patch;
}
