#include "resource/kind.h"

#include <string.h>

#include "base/template.h"
#include "resource/kinds.h"

static const Kind *const kinds[] = {
#define KIND(name) &(name),
#include "resource/kinds_table.h"
#undef KIND
};

const Kind *kind_named(const char *type)
{
    for (size_t i = 0; type && i < COUNT_OF(kinds); i++)
        if (text_equal(kinds[i]->type, type) || text_equal(kinds[i]->old_type, type))
            return kinds[i];
    return NULL;
}

bool kind_accepts(const Kind *kind, const char *id)
{
    return template_match(NULL, kind->pattern, id, NULL);
}

const char *kind_terraform_id(Arena *arena, const Kind *kind, const char *id)
{
    return id && kind->terraform_id ? kind->terraform_id(arena, id) : id;
}

Map kind_id_parts(Arena *arena, const Kind *kind, const char *id)
{
    Map parts = {0};
    return template_match(arena, kind->pattern, kind_terraform_id(arena, kind, id), &parts)
               ? parts
               : (Map){0};
}

static const char *part_named(void *parts, const char *name)
{
    return map_get(parts, name);
}

const char *kind_import_id(Arena *arena, const Kind *kind, const char *id)
{
    if (kind->flags & KIND_NO_IMPORT)
        return NULL;
    Map parts = kind_id_parts(arena, kind, id);
    return kind->import_id ? template_fill(arena, kind->import_id, part_named, &parts)
                           : kind_terraform_id(arena, kind, id);
}

const char *kind_id_in_state(Arena *arena, const Kind *kind, const json_t *attributes)
{
    const char *id = json_text_at(attributes, "id");
    if (!kind_accepts(kind, id))
        id = template_fill_json(arena, kind->state_id ? kind->state_id : kind->pattern, attributes);
    return kind_accepts(kind, id) ? kind_recorded_id(arena, &(Resource){kind, .id = id}) : NULL;
}

const char *kind_title(Arena *arena, const Kind *kind, const char *id)
{
    Map parts = kind_id_parts(arena, kind, id);
    const char *title = kind->title ? template_fill(arena, kind->title, part_named, &parts) : NULL;
    if (title)
        return text_format(arena, "%s %s", kind->noun, title);

    /* Its own name is the last one that its pattern leaves open. */
    Strings shape = text_split(arena, kind->pattern, '/');
    Strings names = text_split(arena, id, '/');
    size_t last = shape.count < names.count ? shape.count : names.count;
    while (last > 1 && !strpbrk(shape.items[last - 1], "{*"))
        last--;
    return text_format(arena, "%s \"%s\"", kind->noun, names.items[last - 1]);
}

const char *kind_recorded_id(Arena *arena, const Resource *resource)
{
    const Kind *kind = resource->kind;
    return resource->id && kind->spell ? kind->spell(arena, resource) : resource->id;
}

Impact kind_impact(const Kind *kind, const char *path)
{
    const Field *field = field_find(kind->fields, path);
    Impact impact = field ? field->impact : IMPACT_NONE;
    for (const Field *row = kind->fields; row && row->path; row++)
        if (field_within(row->path, path) && row->impact > impact)
            impact = row->impact;
    return impact;
}

Resources kind_holders(Arena *arena, const Resource *resource)
{
    Resources holders = {0};
    const char *id = resource->id;
    size_t end = strcspn(id, " ");
    for (size_t length = 1; length <= end && id[length]; length++) {
        if (id[length] != '/' && id[length] != ' ')
            continue;
        const char *outer = text_copy_n(arena, id, length);
        for (size_t i = 0; i < COUNT_OF(kinds); i++) {
            if (!kind_accepts(kinds[i], outer))
                continue;
            Resource *holder = resource_new(arena, kinds[i], resource->address);
            holder->id = outer;
            holder->version = kinds[i]->api == resource->kind->api ? resource->version : NULL;
            VEC_PUSH(arena, &holders, holder);
        }
    }
    return holders;
}
