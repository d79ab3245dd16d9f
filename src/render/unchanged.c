#include "render/unchanged.h"

#include <string.h>

#include "config/address.h"
#include "resource/kind.h"
#include "resource/lookup.h"

typedef VEC(ValueEntry) Entries;

/* `path` is as in a kind's pattern: "name", or "metadata.0.name". */
static bool is_ignored(Arena *arena, const ConfigLifecycle *lifecycle, const char *path)
{
    const char *address = text_replace(arena, path, ".0.", "[0].");
    for (size_t i = 0; i < lifecycle->ignore_count; i++)
        if (address_contains(lifecycle->ignore_changes[i], address))
            return true;
    return lifecycle->ignore_all;
}

/* The argument `blocks`, with one member of its only block set. */
static const Value *with_member(Arena *arena, const Value *blocks, const char *name,
                                const Value *value)
{
    const Value *block = blocks && blocks->count ? blocks->items[0] : NULL;
    Entries entries = {0};
    for (size_t i = 0; block && value_is_mapping(block) && i < block->count; i++)
        VEC_PUSH(arena, &entries, value_entry(block, i));
    VEC_PUSH(arena, &entries, (ValueEntry){name, value});
    block = value_object(arena, entries.items, entries.count);
    return value_tuple(arena, &block, 1);
}

static const Value *written_argument(const ConfigResource *block, const char *name)
{
    size_t count = 0;
    const Argument *arguments = config_resource_arguments(block, &count);
    for (size_t i = 0; i < count; i++)
        if (text_equal(arguments[i].name, name))
            return arguments[i].value;
    return NULL;
}

/* Stands for a block that is ignored and no longer written, so is neither compared nor sent. */
static const Value *blank_block(Arena *arena, const BlockRow *block)
{
    const Value *blocks = NULL;
    for (const BlockRow *row = block->rows; row->name; row++)
        if (row->required)
            blocks = with_member(arena, blocks, row->name, value_string(arena, ""));
    return blocks;
}

/* `text` is NULL for a block that the object was made without. */
static void keep(Arena *arena, const ConfigResource *block, const char *path, const char *text,
                 Map *kept)
{
    const char *name = text_copy_n(arena, path, strcspn(path, "."));
    const Value *value = text ? value_string(arena, text) : value_null(arena, &type_any);
    if (text && strchr(path, '.')) {
        const Value *blocks = map_get(kept, name);
        blocks = blocks ? blocks : written_argument(block, name);
        if (!blocks || !blocks->count)
            blocks = blank_block(
                arena, block_row_named(kind_named(block->type)->arguments, name, PROVIDER_NEWEST));
        value = with_member(arena, blocks, text_last_part(path, '.'), value);
    }
    map_put(arena, kept, name, value_at(arena, value, block->range));
}

bool unchanged_lasts(const RenderContext *context, const Rendered *kept)
{
    return kept->resources.count &&
           lookup_lasting(context->arena, context->world, kept->resources.items[0]).state !=
               READ_ABSENT;
}

const Value *unchanged_arguments(const RenderContext *context, const ConfigResource *block,
                                 const Resource *written)
{
    Arena *arena = context->arena;
    ConfigLifecycle lifecycle = config_resource_lifecycle(block);
    if ((!lifecycle.ignore_all && !lifecycle.ignore_count) || !context->recorded_at ||
        world_owned(context->world, HOLDER_RECORD, kind_recorded_id(arena, written)))
        return NULL;
    const Owned *old = context->recorded_at(context->data, written->kind, block->address);
    if (!old)
        return NULL;

    Map before = kind_id_parts(arena, old->kind, old->id);
    Map now = kind_id_parts(arena, old->kind, written->id);
    Map kept = {0};
    MAP_EACH(part, &before)
        if (!text_equal(part->value, map_get(&now, part->key)) &&
            is_ignored(arena, &lifecycle, part->key))
            keep(arena, block, part->key, part->value, &kept);
    MAP_EACH(part, &now)
        if (!map_has(&before, part->key) && is_ignored(arena, &lifecycle, part->key))
            keep(arena, block, part->key, NULL, &kept);

    const Origin *name = resource_origin(written, "name");
    if (name && text_equal(name->input, "name_prefix") &&
        is_ignored(arena, &lifecycle, "name_prefix")) {
        keep(arena, block, "name", map_get(&before, "name"), &kept);
        keep(arena, block, "name_prefix", NULL, &kept);
    }

    Entries entries = {0};
    MAP_EACH(argument, &kept)
        VEC_PUSH(arena, &entries, (ValueEntry){argument->key, argument->value});
    return entries.count ? value_object(arena, entries.items, entries.count) : NULL;
}
