/* evaluator.h: what the parts of the evaluator share. Others use eval.h. */
#pragma once

#include "lang/eval/eval.h"

/* An evaluation whose errors are held back until it is known whether they count. */
typedef struct Attempt {
    const Value *value;
    Diags diags;
} Attempt;

Attempt eval_attempt(const Eval *eval, const Expr *expr);
/* Why the attempt's value is unknown, leaving out a failure that is not going to be reported. */
const Unknown *attempt_cause(const Attempt *attempt);

/* Reports an error and returns a failed unknown of no type. */
PRINTF_LIKE(4, 5)
const Value *eval_fail(const Eval *eval, Range range, const char *summary, const char *format, ...);
/*
 * Converts to a primitive type, and refuses null. `role` says in a message what the value is, such
 * as "The condition". An error gives a failed unknown of that type.
 */
const Value *eval_require(const Eval *eval, const Value *value, const Type *type, Range range,
                          const char *role);
/* The same for an object's key. */
const Value *eval_key(const Eval *eval, const Expr *expr);
/* Charges for work that goes through all of `value` and allocates little. */
bool eval_charge(const Eval *eval, Range range, const Value *value);

/* One function for each kind of expression that has a file of its own. */

const Value *eval_reference(const Eval *eval, const Expr *expr);
const Value *eval_traversal(const Eval *eval, const Expr *expr);
const Value *eval_unary(const Eval *eval, const Expr *expr);
const Value *eval_binary(const Eval *eval, const Expr *expr);
const Value *eval_conditional(const Eval *eval, const Expr *expr);
const Value *eval_for(const Eval *eval, const Expr *expr);
const Value *eval_call(const Eval *eval, const Expr *expr);
