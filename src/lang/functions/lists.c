/*
 * lists.c: functions that make one sequence out of others.
 */
#include "lang/convert.h"
#include "lang/functions/bodies.h"
#include "lang/value_index.h"

enum { LONGEST_RANGE = 1024 };

static bool is_ordered(const Type *type)
{
    return type->kind == TYPE_LIST || type->kind == TYPE_TUPLE;
}

/* A tuple if `like` is one, else a list of its element type. */
static const Value *sequence(const Call *call, const Type *like, const Value *const *items,
                             size_t count)
{
    if (like->kind == TYPE_TUPLE)
        return value_tuple(call->arena, items, count);
    return value_list(call->arena, like->element, items, count);
}

const Value *fn_chunklist(Call *call)
{
    const Value *list = call->args[0];
    int64_t size = 0;
    if (list->kind == VALUE_UNKNOWN || call->args[1]->unknown)
        return call_unknown(call, type_list(call->arena, list->type));
    if (!call_int(call, 1, &size))
        return NULL;
    if (size < 0)
        return call_error(call, 1, "the size must not be negative");
    ValueVec chunks = {0};
    for (size_t start = 0; start < list->count;) {
        size_t left = list->count - start;
        size_t count = size && (uint64_t)size < left ? (size_t)size : left;
        VEC_PUSH(call->arena, &chunks, sequence(call, list->type, list->items + start, count));
        start += count;
    }
    return value_list(call->arena, list->type, chunks.items, chunks.count);
}

const Value *fn_compact(Call *call)
{
    const Value *list = call->args[0];
    ValueVec kept = {0};
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i]->length)
            VEC_PUSH(call->arena, &kept, list->items[i]);
    return value_list(call->arena, &type_string, kept.items, kept.count);
}

/* The one list type that the arguments can take, or NULL if the result is a tuple. */
static const Type *common_list_type(const Call *call)
{
    const Type **types = ARENA_ARRAY(call->arena, const Type *, call->count);
    for (size_t i = 0; i < call->count; i++) {
        types[i] = call->args[i]->type;
        if (types[i]->kind != TYPE_LIST)
            return NULL;
    }
    return type_unify(call->arena, types, call->count);
}

const Value *fn_concat(Call *call)
{
    const Type *common = common_list_type(call);
    ValueVec items = {0};
    bool unknown = false;
    for (size_t arg = 0; arg < call->count; arg++) {
        const Value *list = call->args[arg];
        if (!is_ordered(list->type) && list->type->kind != TYPE_ANY)
            return call_wrong_type(call, arg, "a list or tuple");
        unknown |= list->kind == VALUE_UNKNOWN;
        list = common ? call_convert(call, arg, list, common) : list;
        if (!list || !call_spend_each(call, list->count, sizeof(Value *)))
            return NULL;
        for (size_t i = 0; i < list->count; i++)
            VEC_PUSH(call->arena, &items, list->items[i]);
    }
    if (unknown)
        return call_unknown(call, common ? common : &type_any);
    if (common)
        return value_list(call->arena, common->element, items.items, items.count);
    return value_tuple(call->arena, items.items, items.count);
}

const Value *fn_distinct(Call *call)
{
    const Value *list = call->args[0];
    if (list->unknown)
        return call_unknown(call, list->type);
    ValueVec kept = {0};
    ValueIndex seen = {.arena = call->arena};
    for (size_t i = 0; i < list->count; i++)
        if (value_index_add(&seen, list->items[i]))
            VEC_PUSH(call->arena, &kept, list->items[i]);
    return sequence(call, list->type, kept.items, kept.count);
}

/* False when an unknown hides how many items there are. */
static bool flatten_into(Call *call, const Value *list, ValueVec *items)
{
    bool known = list->kind != VALUE_UNKNOWN &&
                 !(list->kind == VALUE_SET && list->unknown && list->count > 1);
    call->sensitive |= list->sensitive;
    if (!call_spend_each(call, list->count, sizeof(Value *)))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        const Value *item = list->items[i];
        bool nested = type_is_sequence(item->type) || item->type->kind == TYPE_ANY;
        if (nested && item->kind != VALUE_NULL)
            known &= flatten_into(call, item, items);
        else
            VEC_PUSH(call->arena, items, item);
    }
    return known;
}

const Value *fn_flatten(Call *call)
{
    ValueVec items = {0};
    if (!value_is_sequence(call->args[0]))
        return call_wrong_type(call, 0, "a list, set or tuple");
    if (flatten_into(call, call->args[0], &items))
        return value_tuple(call->arena, items.items, items.count);
    return call->host->budget->exhausted ? NULL : call_unknown(call, &type_any);
}

const Value *fn_range(Call *call)
{
    Number at = call->count > 1 ? call->args[0]->number : number_from_int(0);
    Number end = call->args[call->count > 1]->number;
    Number step = call->count > 2 ? call->args[2]->number
                                  : number_from_int(number_compare(end, at) < 0 ? -1 : 1);
    int direction = number_sign(step) < 0 ? -1 : 1;
    if (number_compare(end, at) * direction < 0)
        return call_error(call, 2, "the step leads away from the end");
    ValueVec items = {0};
    while (number_compare(end, at) * direction > 0 && !number_equal(at, end)) {
        if (items.count == LONGEST_RANGE)
            return call_error(call, WHOLE_CALL, "the range has more than %d values", LONGEST_RANGE);
        VEC_PUSH(call->arena, &items, value_number(call->arena, at));
        if (!number_add(call->arena, at, step, &at))
            return call_error(call, WHOLE_CALL, "opposite infinities have no sum");
    }
    return value_list(call->arena, &type_number, items.items, items.count);
}

const Value *fn_reverse(Call *call)
{
    const Value *list = call->args[0];
    const Type *type = list->type;
    if (!type_is_sequence(type) && type->kind != TYPE_ANY)
        return call_wrong_type(call, 0, "a list, set or tuple");
    if (list->kind == VALUE_UNKNOWN)
        return call_unknown(call,
                            type->element ? type_list(call->arena, type->element) : &type_any);
    const Value **items = ARENA_ARRAY(call->arena, const Value *, list->count);
    for (size_t i = 0; i < list->count; i++)
        items[i] = list->items[list->count - 1 - i];
    return sequence(call, type, items, list->count);
}

const Value *fn_slice(Call *call)
{
    const Value *list = call->args[0];
    int64_t start = 0;
    int64_t end = 0;
    if (!is_ordered(list->type) && list->type->kind != TYPE_ANY)
        return call_wrong_type(call, 0, "a list or tuple");
    if (list->kind == VALUE_UNKNOWN || call->args[1]->unknown || call->args[2]->unknown)
        return call_unknown(call, list->type->kind == TYPE_LIST ? list->type : &type_any);
    if (!call_int(call, 1, &start) || !call_int(call, 2, &end))
        return NULL;
    if (end < 0 || (uint64_t)end > list->count)
        return call_error(call, 2, "the end must lie between 0 and the length, %zu", list->count);
    if (start < 0 || start > end)
        return call_error(call, 1, "the start must lie between 0 and the end");
    return sequence(call, list->type, start < end ? list->items + start : NULL,
                    (size_t)(end - start));
}

static int compare_strings(const void *left, const void *right)
{
    return value_compare_strings(*(const Value *const *)left, *(const Value *const *)right);
}

const Value *fn_sort(Call *call)
{
    const Value *list = call->args[0];
    if (list->kind == VALUE_UNKNOWN)
        return value_not_null(call->arena, list);
    ValueVec items = {0};
    for (size_t i = 0; i < list->count; i++) {
        if (list->unknown)
            VEC_PUSH(call->arena, &items, value_unknown(call->arena, &type_string, list->unknown));
        else if (list->items[i]->kind == VALUE_NULL)
            return call_error(call, 0, "element %zu is null, which cannot be sorted", i);
        else
            VEC_PUSH(call->arena, &items, list->items[i]);
    }
    if (!list->unknown)
        VEC_SORT(&items, compare_strings);
    return value_list(call->arena, &type_string, items.items, items.count);
}
