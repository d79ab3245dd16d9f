#include "lang/eval/invariant.h"

/* A value is worth keeping if it is this large, or took this much memory to make. */
enum { LEAST_WEIGHT = 1024, LEAST_MEMORY = 4096, FIRST_CAPACITY = 16 };

typedef struct Invariant {
    const Expr *expr;
    EvalRule *rule;
    const void *context;
    const Value *value;
} Invariant;

/* The entry for `expr` under `rule`, or the free one where it belongs. */
static Invariant *entry_for(const Invariants *invariants, const Expr *expr, EvalRule *rule)
{
    for (size_t i = ((uint64_t)(uintptr_t)expr * 0x9e3779b97f4a7c15U) >> 32;; i++) {
        Invariant *entry = &invariants->kept[i & (invariants->capacity - 1)];
        if (!entry->expr || (entry->expr == expr && entry->rule == rule))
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
                *entry_for(invariants, old.kept[i].expr, old.kept[i].rule) = old.kept[i];
    }
    Invariant *entry = entry_for(invariants, invariant.expr, invariant.rule);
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

const Value *invariant_eval(const Eval *eval, const Expr *expr, EvalRule *rule)
{
    Invariants *invariants = eval->invariants;
    if (!invariants || !eval->bindings)
        return rule(eval, expr);
    const Invariant *entry = invariants->count ? entry_for(invariants, expr, rule) : NULL;
    if (entry && entry->expr && entry->context == eval->context)
        return entry->value;

    size_t used_before = invariants->outermost_used;
    size_t memory_before = arena_used(eval->arena);
    size_t reports_before = eval->diags->reports;
    invariants->outermost_used = SIZE_MAX;
    const Value *value = rule(eval, expr);
    bool costly =
        value->weight >= LEAST_WEIGHT || arena_used(eval->arena) - memory_before >= LEAST_MEMORY;
    /* A longer chain than ours belongs to a loop inside `expr`. */
    if (invariants->outermost_used > chain_length(eval->bindings) && value_is_known(value) &&
        costly && eval->diags->reports == reports_before)
        keep(eval->arena, invariants, (Invariant){expr, rule, eval->context, value});
    note(invariants, used_before);
    return value;
}
