/*
 * condition.h: `validation`, `precondition` and `postcondition` blocks.
 */
#pragma once

#include "config/eval/scope.h"

/* Where a failed validation points: at what supplied the value. */
typedef struct Blame {
    Range range;
    bool secret;
} Blame;

/*
 * Reports each block of `type` in `body` whose condition is false, at `blame` or else at the
 * condition. One that is unknown passes. True if none fails.
 */
bool conditions_check(Scope *scope, const Binding *bindings, const Body *body, const char *type,
                      const Blame *blame);
