#include "config/load/moved.h"

#include <string.h>

#include "config/address.h"
#include "config/load/declaration.h"

static const char *read_address(Arena *arena, Diags *diags, const Block *block, const char *name)
{
    const Attribute *attribute = body_attribute(block->body, name);
    const char *address = attribute ? address_from_expr(arena, attribute->expr) : NULL;
    if (address && strchr(address, '.'))
        return address;
    if (attribute)
        diag_error(diags, attribute->expr->range, "invalid-address", "Invalid address",
                   "\"%s\" must be the address of a module or a resource, without quotes.", name);
    return NULL;
}

static bool destroys(Arena *arena, Diags *diags, const Block *removed)
{
    const Block *lifecycle = body_block(removed->body, "lifecycle");
    const Value *destroy =
        lifecycle ? constant_argument(arena, diags, lifecycle->body, "destroy", &type_bool) : NULL;
    return !destroy || destroy->boolean;
}

static void add_block(Arena *arena, Diags *diags, const Node *node, const Block *block,
                      Moves *moves)
{
    bool is_move = text_equal(block->type, "moved");
    if (!is_move && !text_equal(block->type, "removed"))
        return;
    MoveStatement move = {.module = node->address,
                          .range = block->header,
                          .from = read_address(arena, diags, block, "from")};
    if (is_move)
        move.to = read_address(arena, diags, block, "to");
    if (move.from && (is_move ? move.to != NULL : !destroys(arena, diags, block)))
        VEC_PUSH(arena, moves, move);
}

Moves moves_collect(Arena *arena, Diags *diags, const Tree *tree)
{
    Moves moves = {0};
    VEC_EACH(node, &tree->nodes) {
        const Module *module = (*node)->module;
        for (size_t i = 0; module && i < module->other_count; i++)
            add_block(arena, diags, *node, module->others[i], &moves);
    }
    return moves;
}

/* The part of `address` inside an instance of `module`, or NULL if it is not in one. */
static const char *inside(const char *module, const char *address)
{
    if (!address_contains(module, address))
        return NULL;
    for (; *module; module = address_step(module).rest)
        address = address_step(address).rest;
    return address;
}

static const char *apply(Arena *arena, const MoveStatement *move, const char *address)
{
    const char *inner = move->to ? inside(move->module, address) : NULL;
    const char *rest = text_after(inner, move->from);
    if (!rest)
        return NULL;
    /* With a key on neither side the whole block moves, and its instances keep their keys. */
    bool whole = !text_ends(move->from, "]") && !text_ends(move->to, "]");
    if (*rest != '\0' && *rest != '.' && !(whole && *rest == '['))
        return NULL;
    return text_format(arena, "%.*s%s%s", (int)(inner - address), address, move->to, rest);
}

const char *moves_follow(Arena *arena, const Moves *moves, const char *address)
{
    bool *used = ARENA_ARRAY(arena, bool, moves->count);
    size_t i = 0;
    while (i < moves->count) {
        const char *moved = used[i] ? NULL : apply(arena, &moves->items[i], address);
        if (moved) {
            address = moved;
            used[i] = true;
        }
        i = moved ? 0 : i + 1;
    }
    return address;
}

bool moves_forget(Arena *arena, const Moves *moves, const char *address)
{
    VEC_EACH(move, moves)
        if (!move->to && address_contains(address_join(arena, move->module, move->from), address))
            return true;
    return false;
}
