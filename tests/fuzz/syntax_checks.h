/* syntax_checks.h: what must hold for any parsed file, whichever syntax it is in. */
#pragma once

#include <stdlib.h>

#include "lang/constraint.h"

static inline void check_range(Range range)
{
    if (!range.source || range.start > range.end || range.end > range.source->length)
        abort();
}

/* `context` is the file's Diags: a broken expression must have been reported. */
static inline void check_expr(void *context, const Expr *expr)
{
    check_range(expr->range);
    if (expr->kind == EXPR_INVALID && !diags_failed(context))
        abort();
}

static inline void check_body(Arena *arena, Diags *diags, const Body *body)
{
    check_range(body->range);
    if (body->damaged && !diags_failed(diags))
        abort();
    for (size_t i = 0; i < body->attribute_count; i++) {
        check_range(body->attributes[i].range);
        expr_walk(body->attributes[i].expr, check_expr, diags);
        constraint_from_expr(arena, &(Diags){.arena = arena}, body->attributes[i].expr);
    }
    for (size_t i = 0; i < body->block_count; i++) {
        check_range(body->blocks[i].range);
        check_body(arena, diags, body->blocks[i].body);
    }
    VEC_EACH(diag, &diags->list)
        check_range((*diag)->range);
}
