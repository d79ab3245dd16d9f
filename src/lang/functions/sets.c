/*
 * sets.c: set algebra.
 */
#include "lang/convert.h"
#include "lang/functions/bodies.h"
#include "lang/value_index.h"

/* An empty `[]` has no say in the element type. */
static const Type *common_element(const Call *call)
{
    const Type **types = ARENA_ARRAY(call->arena, const Type *, call->count);
    size_t count = 0;
    for (size_t i = 0; i < call->count; i++) {
        const Value *set = call->args[i];
        if (set->count || set->unknown || set->type->element->kind != TYPE_ANY)
            types[count++] = set->type->element;
    }
    return count ? type_unify(call->arena, types, count) : &type_any;
}

/* Keeps the items that `other` holds, or those that it does not. */
static void filter(Arena *arena, ValueVec *items, const Value *other, bool held)
{
    ValueIndex index = value_index_of(arena, other);
    size_t kept = 0;
    for (size_t i = 0; i < items->count; i++)
        if (value_index_has(&index, items->items[i]) == held)
            items->items[kept++] = items->items[i];
    items->count = kept;
}

const Value *fn_set_operation(Call *call)
{
    const Type *element = common_element(call);
    if (!element)
        return call_error(call, WHOLE_CALL, "the sets must have compatible element types");
    const Type *type = type_set(call->arena, element);
    bool unite = call_is_variant(call, "or");
    ValueVec items = {0};
    for (size_t arg = 0; arg < call->count; arg++) {
        const Value *set = call_convert(call, arg, call->args[arg], type);
        if (!set)
            return NULL;
        if (set->kind == VALUE_UNKNOWN || (set->unknown && !unite))
            return call_unknown(call, type);
        if (arg == 0 || unite) {
            for (size_t i = 0; i < set->count; i++)
                VEC_PUSH(call->arena, &items, set->items[i]);
        } else {
            filter(call->arena, &items, set, call_is_variant(call, "and"));
        }
    }
    return value_set(call->arena, element, items.items, items.count);
}

/* Turns a tuple into a list, so that each factor has one element type. */
static const Value *factor(Call *call, size_t arg)
{
    const Value *value = call->args[arg];
    if (value->type->kind == TYPE_TUPLE || value->type->kind == TYPE_ANY)
        return call_convert(call, arg, value, type_list(call->arena, &type_any));
    return type_is_sequence(value->type) ? value : call_wrong_type(call, arg, "a set or list");
}

/* The combination that is number `index` when the last factor changes fastest. */
static const Value *combination(const Call *call, size_t index, const Value **scratch)
{
    for (size_t arg = call->count; arg-- > 0;) {
        const Value *list = call->args[arg];
        scratch[arg] = list->items[index % list->count];
        index /= list->count;
    }
    return value_at(call->arena, value_tuple(call->arena, scratch, call->count), call->range);
}

const Value *fn_setproduct(Call *call)
{
    Arena *arena = call->arena;
    const Type **types = ARENA_ARRAY(arena, const Type *, call->count);
    TypeKind kind = TYPE_LIST;
    bool unknown = false;
    size_t total = 1;
    for (size_t arg = 0; arg < call->count; arg++) {
        const Value *list = call->args[arg] = factor(call, arg);
        if (!list)
            return NULL;
        types[arg] = list->type->element;
        kind = list->type->kind == TYPE_SET ? TYPE_SET : kind;
        unknown |= list->kind == VALUE_UNKNOWN ||
                   (list->kind == VALUE_SET && list->unknown && list->count > 1);
        if (__builtin_mul_overflow(total, list->count, &total))
            total = SIZE_MAX;
    }
    const Type *element = type_tuple(arena, types, call->count);
    if (unknown)
        return call_unknown(call, type_collection(arena, kind, element));
    if (!call_spend_each(call, total, 2 * sizeof(Value) + call->count * sizeof(TypeMember)))
        return NULL;
    const Value **scratch = ARENA_ARRAY(arena, const Value *, call->count);
    const Value **items = ARENA_ARRAY(arena, const Value *, total);
    for (size_t i = 0; i < total; i++)
        items[i] = combination(call, i, scratch);
    return (kind == TYPE_SET ? value_set : value_list)(arena, element, items, total);
}
