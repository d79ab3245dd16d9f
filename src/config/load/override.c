#include "config/load/override.h"

#include "config/load/body.h"

static void refuse(Diags *diags, Range range, const char *name)
{
    diag_error(diags, range, "unsupported-override", "Unsupported override",
               "An override file cannot set \"%s\". Change the original block.", name);
}

static void merge_attributes(Arena *arena, Diags *diags, Body *merged, const Body *override)
{
    VEC(Attribute) attributes = {0};
    for (size_t i = 0; i < merged->attribute_count; i++) {
        const Attribute *newer = body_attribute(override, merged->attributes[i].name);
        VEC_PUSH(arena, &attributes, newer ? *newer : merged->attributes[i]);
    }
    for (size_t i = 0; i < override->attribute_count; i++) {
        const Attribute *attribute = &override->attributes[i];
        const Expr *expr = attribute->expr;
        if (text_equal(attribute->name, "depends_on") && expr->kind == EXPR_TUPLE &&
            expr->count > 0)
            refuse(diags, expr->items[0]->range, attribute->name);
        if (!body_attribute(merged, attribute->name))
            VEC_PUSH(arena, &attributes, *attribute);
    }
    merged->attributes = attributes.items;
    merged->attribute_count = attributes.count;
    merged->by_name = NULL;
}

static void merge_blocks(Arena *arena, Diags *diags, Body *merged, const Body *override)
{
    VEC(Block) blocks = {0};
    for (size_t i = 0; i < merged->block_count; i++) {
        const char *type = block_produces(&merged->blocks[i]);
        if (!body_first_block(override, type) && !body_attribute(override, type))
            VEC_PUSH(arena, &blocks, merged->blocks[i]);
    }
    for (size_t i = 0; i < override->block_count; i++) {
        Block block = override->blocks[i];
        const Block *older = body_block(merged, block.type);
        if (text_in(block.type, WORDS("validation", "precondition", "postcondition")))
            refuse(diags, block.header, block.type);
        if (older && text_equal(block.type, "lifecycle"))
            block.body = override_merge(arena, diags, older->body, block.body);
        VEC_PUSH(arena, &blocks, block);
    }
    merged->blocks = blocks.items;
    merged->block_count = blocks.count;
}

const Body *override_merge(Arena *arena, Diags *diags, const Body *base, const Body *override)
{
    Body *merged = arena_copy(arena, base, sizeof *base);
    merge_attributes(arena, diags, merged, override);
    merge_blocks(arena, diags, merged, override);
    return merged;
}
