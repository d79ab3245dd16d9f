#include "lang/eval/invariant.h"

/* A smaller value costs little to make again, and would push a large one out. */
enum { LEAST_WEIGHT = 1024 };

static size_t chain_length(const Binding *binding)
{
    size_t length = 0;
    for (; binding; binding = binding->outer)
        length++;
    return length;
}

static void note(Invariants *invariants, size_t level)
{
    if (invariants && level < invariants->outermost_used)
        invariants->outermost_used = level;
}

void invariants_note_binding(Invariants *invariants, const Binding *binding)
{
    note(invariants, chain_length(binding));
}

void invariants_spoil(Invariants *invariants)
{
    note(invariants, 0);
}

const Value *invariant_eval(const Eval *eval, const Expr *expr,
                            const Value *(*rule)(const Eval *, const Expr *))
{
    Invariants *invariants = eval->invariants;
    if (!invariants || !eval->bindings)
        return rule(eval, expr);
    struct Invariant *entry = &invariants->kept[expr->range.start % INVARIANT_ROOM];
    if (entry->expr == expr && entry->context == eval->context)
        return entry->value;

    size_t used_before = invariants->outermost_used;
    size_t diags_before = eval->diags->list.count;
    invariants->outermost_used = SIZE_MAX;
    const Value *value = rule(eval, expr);
    /* A longer chain than ours belongs to a loop inside `expr`. */
    if (invariants->outermost_used > chain_length(eval->bindings) && value_is_known(value) &&
        value->weight >= LEAST_WEIGHT && eval->diags->list.count == diags_before)
        *entry = (struct Invariant){expr, eval->context, value};
    note(invariants, used_before);
    return value;
}
