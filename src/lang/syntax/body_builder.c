#include "lang/syntax/body_builder.h"

void body_add_attribute(Arena *arena, Diags *diags, BodyBuilder *builder, Attribute attribute)
{
    const Range *first = map_get(&builder->names, attribute.name);
    if (first) {
        if (diags->error_count < ERROR_LIMIT)
            diag_error(diags, attribute.name_range, "syntax", "Argument is set twice",
                       "\"%s\" is already set at %s. Remove one of the two.", attribute.name,
                       range_place(arena, *first));
        return;
    }
    map_put(arena, &builder->names, attribute.name,
            arena_copy(arena, &attribute.name_range, sizeof(Range)));
    VEC_PUSH(arena, &builder->attributes, attribute);
}

static const Map *index_by_name(Arena *arena, const BodyBuilder *builder)
{
    enum { MOST_SCANNED = 32 };
    if (builder->attributes.count <= MOST_SCANNED)
        return NULL;
    Map *by_name = ARENA_NEW(arena, Map);
    VEC_EACH(attribute, &builder->attributes)
        map_put(arena, by_name, attribute->name, attribute);
    return by_name;
}

Body *body_finish(Arena *arena, const BodyBuilder *builder, Range range)
{
    Body *body = ARENA_NEW(arena, Body);
    *body = (Body){.attribute_count = builder->attributes.count,
                   .attributes = builder->attributes.items,
                   .by_name = index_by_name(arena, builder),
                   .block_count = builder->blocks.count,
                   .blocks = builder->blocks.items,
                   .range = range,
                   .damaged = builder->damaged};
    return body;
}
