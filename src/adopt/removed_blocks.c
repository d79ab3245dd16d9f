#include "adopt/removed_blocks.h"

#include <string.h>

#include "config/address.h"

/* What each type needs to be valid. The values mean nothing, as every change is ignored. */
static const char *const required_arguments[][2] = {
    {"random_id", "byte_length = 2"},
    {"random_shuffle", "input = []"},
    {"random_string", "length = 4"},
};

typedef struct Blocks {
    Arena *arena;
    const char *prefix;
    const char *nested;
    Map texts; /* by the address of the resource or module */
} Blocks;

static const char *removed_block(Arena *arena, const char *address)
{
    return text_format(
        arena, "removed {\n  from = %s\n\n  lifecycle {\n    destroy = false\n  }\n}", address);
}

static const char *kept_block(const Blocks *blocks, const StateObject *object, const char *argument)
{
    Arena *arena = blocks->arena;
    const char *keys = text_format(arena, "lookup(local.kept, \"%s%s.%s\", [])", blocks->prefix,
                                   object->type, object->name);
    return text_format(arena,
                       "resource \"%s\" \"%s\" {\n  %s(%s)\n\n  %s\n\n"
                       "  lifecycle {\n    ignore_changes = all\n  }\n}",
                       object->type, object->name,
                       json_is_string(object->key) ? "for_each = toset" : "count = length", keys,
                       argument);
}

/* `address` is within the call. `object` is what the state holds there, or NULL. */
static void add(Blocks *blocks, const char *address, const StateObject *object)
{
    Arena *arena = blocks->arena;
    const char *inner = text_after(address_without_keys(arena, address), blocks->prefix);
    if (!inner || (blocks->nested && text_starts(inner, blocks->nested)))
        return;
    AddressStep name = address_step(address_step(inner).rest);
    const char *own = text_copy_n(arena, inner, (size_t)(name.name - inner) + name.name_length);
    /* The address comes from a state, which anyone may have edited, and goes into HCL. */
    if (!text_equal(address_normalize(arena, own), own))
        return;

    const char *text = removed_block(arena, own);
    for (size_t i = 0; object && !*name.rest && i < COUNT_OF(required_arguments); i++)
        if (text_equal(object->type, required_arguments[i][0]))
            text = kept_block(blocks, object, required_arguments[i][1]);
    map_put(arena, &blocks->texts, own, text);
}

static void keep_earlier_blocks(Blocks *blocks, const Module *earlier)
{
    Arena *arena = blocks->arena;
    for (size_t i = 0; i < earlier->other_count; i++) {
        const Attribute *from = body_attribute(earlier->others[i]->body, "from");
        const char *address = from ? address_from_expr(arena, from->expr) : NULL;
        if (address && text_equal(earlier->others[i]->type, "removed"))
            map_put(arena, &blocks->texts, address, removed_block(arena, address));
    }
    for (size_t i = 0; i < earlier->declaration_count; i++) {
        const Declaration *kept = earlier->declarations[i];
        if (kept->kind == DECLARED_RESOURCE && text_starts(kept->type, "random_"))
            map_put(arena, &blocks->texts, kept->address,
                    text_replace(arena, range_text(arena, kept->block->range), "\r\n", "\n"));
    }
}

const char *removed_blocks_text(const Handover *handover, const ChosenCalls *block,
                                const char *prefix, const char *nested, const Module *earlier)
{
    Blocks blocks = {.arena = handover->arena, .prefix = prefix, .nested = nested};
    if (earlier)
        keep_earlier_blocks(&blocks, earlier);
    VEC_EACH(entry, block) {
        const ChosenCall *chosen = *entry;
        VEC_EACH(resource, &chosen->rendered->resources)
            add(&blocks, (*resource)->address + strlen(chosen->call->address) + 1, NULL);
        VEC_EACH(held, &chosen->in_state)
            add(&blocks, held->address, held->object);
    }

    Strings addresses = {0};
    MAP_EACH(entry, &blocks.texts)
        VEC_PUSH(blocks.arena, &addresses, entry->key);
    strings_sort(&addresses);
    Buf out = {.arena = blocks.arena};
    VEC_EACH(address, &addresses)
        buf_printf(&out, "\n%s\n", (const char *)map_get(&blocks.texts, *address));
    return buf_text(&out);
}
