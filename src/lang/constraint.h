/* constraint.h: type constraints, such as `list(object({ size = optional(number, 100) }))`. */
#pragma once

#include "base/diag.h"
#include "lang/syntax/syntax.h"

/* Reads a variable's `type`, in native or JSON syntax. Reports errors and then returns NULL. */
const Type *constraint_from_expr(Arena *arena, Diags *diags, const Expr *expr);
/* The same for convert(), which knows no bare `list` or `map`. */
const Type *constraint_for_conversion(Arena *arena, Diags *diags, const Expr *expr);
/* The same for a constraint held as text, which must outlive the type. */
const Type *constraint_parse(Arena *arena, Diags *diags, const char *text);
