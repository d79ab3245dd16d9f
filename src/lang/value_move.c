#include "lang/value_move.h"

MOVE_KNOWS(Type, 5);
MOVE_KNOWS(Value, 18);

static const Type *type_move(Move *move, const Type *type)
{
    Type *moved = NULL;
    if (!move_shared(move, type, sizeof *type, (void *)&moved))
        return moved;
    moved->element = type_move(move, type->element);
    TypeMember *members = MOVE_ARRAY(move, type->members, type->count);
    for (size_t i = 0; members != type->members && i < type->count; i++) {
        members[i].name = move_text(move, members[i].name);
        members[i].type = type_move(move, members[i].type);
        members[i].fallback = value_move(move, members[i].fallback);
    }
    moved->members = members;
    return moved;
}

const Unknown *unknown_move(Move *move, const Unknown *unknown)
{
    Unknown *moved = NULL;
    if (move_shared(move, unknown, sizeof *unknown, (void *)&moved))
        moved->address = move_text(move, unknown->address);
    return moved;
}

static Number number_move(Move *move, Number number)
{
    return number.big && arena_holds(move->from, number.big) ? number_copy(move->to, number)
                                                             : number;
}

static const Number *bound_move(Move *move, const Number *bound)
{
    Number *moved = move_bytes(move, bound, sizeof *bound);
    if (moved != bound)
        *moved = number_move(move, *bound);
    return moved;
}

static const Refinement *refinement_move(Move *move, const Refinement *facts)
{
    Refinement *moved = move_bytes(move, facts, sizeof *facts);
    if (moved != facts)
        *moved = (Refinement){facts->not_null, move_text(move, facts->prefix),
                              bound_move(move, facts->lower), bound_move(move, facts->upper)};
    return moved;
}

static void move_items(Move *move, Value *value)
{
    const Value **items =
        move_bytes(move, (const void *)value->items, value->count * sizeof(Value *));
    for (size_t i = 0; items != value->items && i < value->count; i++)
        items[i] = value_move(move, items[i]);
    const char **keys = move_bytes(move, (const void *)value->keys, value->count * sizeof(char *));
    for (size_t i = 0; keys != value->keys && i < value->count; i++)
        keys[i] = move_text(move, keys[i]);
    value->items = items;
    value->keys = keys;
    value->key_ranges = MOVE_ARRAY(move, value->key_ranges, value->count);
}

const Value *value_move(Move *move, const Value *value)
{
    Value *moved = NULL;
    if (!move_shared(move, value, sizeof *value, (void *)&moved))
        return moved;
    moved->type = type_move(move, value->type);
    moved->unknown = unknown_move(move, value->unknown);
    moved->refinement = refinement_move(move, value->refinement);
    moved->rest = unknown_move(move, value->rest);
    moved->number = number_move(move, value->number);
    moved->text = move_bytes(move, value->text, value->length + 1);
    move_items(move, moved);
    return moved;
}
