/* Which renderer serves which module or block. */
#include "render/bastion.h"
#include "render/cluster.h"

typedef struct RendererRow {
    const char *name;
    Renderer *renderer;
} RendererRow;

/* The cluster variants have their own table, in variant.c. */
static const RendererRow modules[] = {
    {0},
};

static const RendererRow blocks[] = {
    {"bastion", render_bastion},
    {0},
};

static Renderer *find(const RendererRow *rows, const char *name)
{
    for (; rows->name; rows++)
        if (text_equal(rows->name, name))
            return rows->renderer;
    return NULL;
}

Renderer *renderer_of_module(const char *variant)
{
    return cluster_variant(variant) ? render_cluster_call : find(modules, variant);
}

Renderer *renderer_of_block(const char *type)
{
    return find(blocks, type);
}
