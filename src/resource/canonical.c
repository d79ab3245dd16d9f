#include "resource/canonical.h"

#include <string.h>

#include "resource/lookup.h"
#include "resource/same.h"

#define DIGITS "0123456789"

bool project_is_number(const char *project)
{
    return !text_empty(project) && !project[strspn(project, DIGITS)];
}

const char *canonical_project(Arena *arena, World *world, const char *project)
{
    if (!project_is_number(project))
        return project;
    const char *id = json_text_at(lookup_project(arena, world, project).body, "projectId");
    return id ? id : project;
}

/* Where the project's number starts in an id or link, or NULL. */
static const char *number_in(const char *name)
{
    bool is_link = text_starts(name, "https://") || text_starts(name, "//");
    const char *project = text_after(is_link ? strstr(name, "projects/") : name, "projects/");
    size_t length = project ? strspn(project, DIGITS) : 0;
    return length && length == strcspn(project, "/ ") ? project : NULL;
}

const char *canonical_name(Arena *arena, World *world, const char *name)
{
    const char *number = number_in(name);
    if (!number)
        return name;
    size_t length = strspn(number, DIGITS);
    return text_format(arena, "%.*s%s%s", (int)(number - name), name,
                       canonical_project(arena, world, text_copy_n(arena, number, length)),
                       number + length);
}

bool canonical_undecided(Arena *arena, const char *a, const char *b)
{
    if (!a || !b || !number_in(a) == !number_in(b))
        return false;
    return text_equal(text_after(a, id_through(arena, a, "projects")),
                      text_after(b, id_through(arena, b, "projects")));
}

void canonical_rename_owned(World *world)
{
    SCRATCH_ARENA(scratch);
    for (Holder holder = HOLDER_RECORD; holder <= HOLDER_TERRAFORM; holder++) {
        OwnedList entries = world_owned_at(scratch, world, holder, NULL);
        VEC_EACH(owned, &entries) {
            const char *id = canonical_name(scratch, world, (*owned)->id);
            if (!text_equal(id, (*owned)->id))
                world_rename(world, holder, *owned, id);
        }
    }
}

/* A copy with every name in it canonical. Sets `*renamed` if one was not. */
static json_t *canonical_json(Arena *arena, World *world, json_t *json, bool *renamed)
{
    if (json_is_string(json)) {
        const char *name = canonical_name(arena, world, json_string_value(json));
        *renamed |= !text_equal(name, json_string_value(json));
        return json_new_text(arena, name);
    }
    json_t *copy = json_is_array(json)    ? json_new_array(arena)
                   : json_is_object(json) ? json_new_object(arena)
                                          : json;
    for (size_t i = 0; i < json_array_size(json); i++)
        json_array_append(copy, canonical_json(arena, world, json_array_get(json, i), renamed));
    const char *key;
    json_t *member;
    json_object_foreach(json, key, member)
        json_object_set(copy, key, canonical_json(arena, world, member, renamed));
    return copy;
}

static bool is_respelling(Arena *arena, World *world, const Difference *difference)
{
    /* The text in a map is the user's own, and is compared to the letter. */
    if (difference->key || !difference->field || !difference->before || !difference->after)
        return false;
    bool renamed = false;
    const json_t *before = canonical_json(arena, world, difference->before, &renamed);
    const json_t *after = canonical_json(arena, world, difference->after, &renamed);
    return renamed && same_field(arena, difference->field, after, before);
}

void canonical_drop_respellings(Arena *arena, World *world, Change *change)
{
    size_t kept = 0;
    VEC_EACH(difference, &change->differences)
        if (!is_respelling(arena, world, difference))
            change->differences.items[kept++] = *difference;
    change->differences.count = kept;
}
