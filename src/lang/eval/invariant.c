#include "lang/eval/invariant.h"

/* A smaller value costs little to make again. */
enum { LEAST_WEIGHT = 1024, FIRST_CAPACITY = 16 };

typedef struct Invariant {
    const Expr *expr;
    const void *context;
    const Value *value;
} Invariant;

/* The entry for `expr`, or the free one where it belongs. */
static Invariant *entry_for(const Invariants *invariants, const Expr *expr)
{
    for (size_t i = ((uint64_t)(uintptr_t)expr * 0x9e3779b97f4a7c15U) >> 32;; i++) {
        Invariant *entry = &invariants->kept[i & (invariants->capacity - 1)];
        if (!entry->expr || entry->expr == expr)
            return entry;
    }
}

static void keep(Arena *arena, Invariants *invariants, Invariant invariant)
{
    if (invariants->count * 2 >= invariants->capacity) {
        const Invariants old = *invariants;
        invariants->capacity = old.capacity ? old.capacity * 2 : FIRST_CAPACITY;
        invariants->kept = ARENA_ARRAY(arena, Invariant, invariants->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.kept[i].expr)
                *entry_for(invariants, old.kept[i].expr) = old.kept[i];
    }
    Invariant *entry = entry_for(invariants, invariant.expr);
    invariants->count += !entry->expr;
    *entry = invariant;
}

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

void invariants_note_error(Invariants *invariants)
{
    note(invariants, 0);
}

const Value *invariant_eval(const Eval *eval, const Expr *expr,
                            const Value *(*rule)(const Eval *, const Expr *))
{
    Invariants *invariants = eval->invariants;
    if (!invariants || !eval->bindings)
        return rule(eval, expr);
    const Invariant *entry = invariants->count ? entry_for(invariants, expr) : NULL;
    if (entry && entry->expr && entry->context == eval->context)
        return entry->value;

    size_t used_before = invariants->outermost_used;
    size_t reports_before = eval->diags->reports;
    invariants->outermost_used = SIZE_MAX;
    const Value *value = rule(eval, expr);
    /* A longer chain than ours belongs to a loop inside `expr`. */
    if (invariants->outermost_used > chain_length(eval->bindings) && value_is_known(value) &&
        value->weight >= LEAST_WEIGHT && eval->diags->reports == reports_before)
        keep(eval->arena, invariants, (Invariant){expr, eval->context, value});
    note(invariants, used_before);
    return value;
}
