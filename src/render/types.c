#include "render/types.h"

#include "resource/kind.h"

static bool has_block(const char *type, const char *name)
{
    const BlockRow *row = block_row_named(kind_named(type)->arguments, name, PROVIDER_NEWEST);
    return row && row->rows;
}

ResourceType render_describe_type(const char *type)
{
    const Kind *kind = kind_named(type);
    return kind ? (ResourceType){kind->arguments != NULL, kind->derived, has_block, kind->pattern}
                : (ResourceType){0};
}
