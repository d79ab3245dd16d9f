#include "lang/eval/budget.h"

#include "lang/syntax/syntax.h"

enum { EXPRESSION_COST = 32 };

/* Callers throw some lists away, so every refusal is reported; a list keeps it once. */
static bool refuse(Budget *budget, Diags *diags, Range range, const char *reason)
{
    if (!budget->exhausted) {
        budget->exhausted = true;
        budget->range = range;
        budget->reason = reason;
    }
    diag_error(diags, budget->range, "limit", "Evaluation goes past a limit", "%s", budget->reason);
    return false;
}

bool budget_spend(Budget *budget, Diags *diags, Range range, size_t cost)
{
    if (budget->exhausted || cost > BUDGET_LIMIT || budget->spent + cost > BUDGET_LIMIT)
        return refuse(budget, diags, range,
                      "The configuration takes more than 512 MiB, or as much work, to evaluate. "
                      "Look for nested loops or calls that multiply in size.");
    budget->spent += cost;
    return true;
}

bool budget_admit(Budget *budget, Diags *diags, Range range, const Value *value)
{
    if (value->depth > NESTING_LIMIT)
        return refuse(budget, diags, range, "This value is nested more than 256 deep. Flatten it.");
    if (value->weight > BUDGET_VALUE_LIMIT)
        return refuse(budget, diags, range,
                      "This value is larger than 64 MiB. Look for loops or references that "
                      "multiply in size.");
    return budget_spend(budget, diags, range, 0);
}

void budget_measure(Budget *budget, const Arena *arena)
{
    size_t used = arena_used(arena);
    if (budget->depth > 0 && budget->arena == arena && used > budget->arena_used)
        budget->spent += used - budget->arena_used;
    budget->arena = arena;
    budget->arena_used = used;
}

bool budget_enter(Budget *budget, Diags *diags, Range range)
{
    if (budget->depth >= BUDGET_DEPTH_LIMIT)
        return refuse(budget, diags, range,
                      "Expressions here depend on one another more than 2048 deep. Shorten the "
                      "chain of references.");
    if (!budget_spend(budget, diags, range, EXPRESSION_COST))
        return false;
    budget->depth++;
    return true;
}

void budget_leave(Budget *budget)
{
    budget->depth--;
}
