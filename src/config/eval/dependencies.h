/*
 * dependencies.h: what must exist before a call or a resource. call.h has the public part.
 */
#pragma once

#include "config/eval/scope.h"

/* As call_dependencies, for an expression written in `scope`. */
Strings dependencies_of_expr(Scope *scope, const Expr *expr);

typedef VEC(const Declaration *) Declarations;

/* As call_variables, likewise. */
Declarations dependencies_variables(Scope *scope, const Expr *expr);
