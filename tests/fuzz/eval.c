/*
 * Any bytes as an expression, in which `m`, `p` and `o` are a missing value, a pending one and an
 * open object. A failure must come with a message, and what is printed must parse.
 */
#include <stdlib.h>

#include "lang/eval/eval.h"
#include "lang/print.h"
#include "lang/syntax/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { ALLOWANCE = 8 << 20, PRINT_LIMIT = 1 << 16 };

static const Value *resolve(void *context, const Eval *eval, const Reference *reference,
                            size_t *used)
{
    (void)context;
    Arena *arena = eval->arena;
    *used = 0;
    if (reference->root[0] == 'm')
        return value_missing(arena, &type_any, "m");
    if (reference->root[0] == 'p')
        return value_pending(arena, reference->root[1] ? &type_string_list : &type_string, "p");
    ValueEntry name = {.key = "name", .value = value_string(arena, reference->root)};
    return value_open(arena, value_object(arena, &name, 1), UNKNOWN_MISSING, "o");
}

/* The input must not choose files of this machine to read, nor a slow hash to compute. */
static void find_forbidden_call(void *context, const Expr *expr)
{
    if (expr->kind == EXPR_CALL)
        *(bool *)context |=
            text_contains(expr->name, "file") || text_contains(expr->name, "bcrypt");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    SCRATCH_ARENA(arena);
    Diags diags = {.arena = arena};
    const Expr *expr = parse_expression(
        arena, &diags, source_new(arena, "x", text_copy_n(arena, (const char *)data, size), size));
    bool forbidden = false;
    expr_walk(expr, find_forbidden_call, &forbidden);
    if (forbidden)
        return 0;

    Budget budget = {.spent = BUDGET_LIMIT - ALLOWANCE};
    Eval eval = {.arena = arena, .diags = &diags, .budget = &budget, .resolve = resolve};
    const Value *value = eval_expr(&eval, expr);
    if (value->unknown && value->unknown->cause == UNKNOWN_FAILED && !diags_failed(&diags))
        abort();
    if (value->unknown || value->weight > PRINT_LIMIT || value->depth > NESTING_LIMIT / 2)
        return 0;

    Buf text = {.arena = arena};
    Diags again = {.arena = arena};
    print_value(&text, value, (PrintStyle){.multiline = true, .show_sensitive = true});
    parse_expression(arena, &again, source_new(arena, "y", text.data, text.length));
    if (diags_failed(&again))
        abort();
    return 0;
}
