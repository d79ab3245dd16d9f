/* Unary and binary operators. */
#include "lang/convert.h"
#include "lang/eval/evaluator.h"

typedef bool Arithmetic(Arena *arena, Number a, Number b, Number *out);

static const struct {
    const char *left, *right; /* what a message calls the operands */
    Arithmetic *arithmetic;
} operators[] = {
#define SIDES(symbol) "The left side of " symbol, "The right side of " symbol
    [OP_OR] = {SIDES("||"), NULL},
    [OP_AND] = {SIDES("&&"), NULL},
    [OP_LESS] = {SIDES("<"), NULL},
    [OP_LESS_EQUAL] = {SIDES("<="), NULL},
    [OP_GREATER] = {SIDES(">"), NULL},
    [OP_GREATER_EQUAL] = {SIDES(">="), NULL},
    [OP_ADD] = {SIDES("+"), number_add},
    [OP_SUBTRACT] = {SIDES("-"), number_subtract},
    [OP_MULTIPLY] = {SIDES("*"), number_multiply},
    [OP_DIVIDE] = {SIDES("/"), number_divide},
    [OP_MODULO] = {SIDES("%"), number_modulo},
#undef SIDES
};

static const Value *unknown_result(Arena *arena, const Type *type, const Unknown *why)
{
    return value_not_null(arena, value_unknown(arena, type, why));
}

static const Value *negation(Arena *arena, const Value *value)
{
    const Value *result = NULL;
    if (value->unknown)
        result = unknown_result(arena, value->type, value->unknown);
    else if (value->kind == VALUE_BOOL)
        result = value_bool(arena, !value->boolean);
    else
        result = value_number(arena, number_negate(arena, value->number));
    return value_mark(arena, result, value->sensitive);
}

const Value *eval_unary(const Eval *eval, const Expr *expr)
{
    bool logical = expr->op == OP_NOT;
    const Value *operand = eval_expr(eval, expr->operand);
    return negation(eval->arena, eval_require(eval, operand, logical ? &type_bool : &type_number,
                                              expr->operand->range,
                                              logical ? "The value after !" : "The value after -"));
}

static const Value *calculate(const Eval *eval, const Expr *expr, const Value *left,
                              const Value *right)
{
    Arena *arena = eval->arena;
    const Unknown *why = unknown_stronger(left->unknown, right->unknown);
    if (why)
        return unknown_result(arena, &type_number, why);
    Number number;
    if (operators[expr->op].arithmetic(arena, left->number, right->number, &number))
        return value_number(arena, number);
    eval_fail(eval, expr->range, "Calculation has no result",
              "The result is undefined, as for 0 / 0, or outside 1e-4932 to 1e4932 in size.");
    return value_failed(arena, &type_number);
}

/* Whether `left` is less than `right`, or with `or_equal` no greater. */
static const Value *less(Arena *arena, const Value *left, const Value *right, bool or_equal)
{
    const Unknown *why = unknown_stronger(left->unknown, right->unknown);
    if (!why)
        return value_bool(arena, number_compare(left->number, right->number) < 0 ||
                                     (or_equal && number_equal(left->number, right->number)));
    Refinement a = value_facts(arena, left);
    Refinement b = value_facts(arena, right);
    if (a.upper && b.lower && number_compare(*a.upper, *b.lower) < 0)
        return value_bool(arena, true);
    bool decidable = !or_equal || !left->unknown || !right->unknown;
    if (decidable && a.lower && b.upper && number_compare(*a.lower, *b.upper) > 0)
        return value_bool(arena, false);
    return unknown_result(arena, &type_bool, why);
}

static const Value *numeric(const Eval *eval, const Expr *expr)
{
    Operator op = expr->op;
    const Value *left = eval_expr(eval, expr->left);
    const Value *right = eval_expr(eval, expr->right);
    if (op == OP_ADD && (left->kind == VALUE_STRING || right->kind == VALUE_STRING) &&
        (!value_convert(eval->arena, left, &type_number, NULL) ||
         !value_convert(eval->arena, right, &type_number, NULL))) {
        eval_fail(eval, expr->range, "Value of the wrong type",
                  "+ adds numbers only. To join strings, write \"${a}${b}\".");
        return value_failed(eval->arena, &type_number);
    }
    left = eval_require(eval, left, &type_number, expr->left->range, operators[op].left);
    right = eval_require(eval, right, &type_number, expr->right->range, operators[op].right);

    const Value *result = NULL;
    if (operators[op].arithmetic)
        result = calculate(eval, expr, left, right);
    else if (op == OP_LESS || op == OP_LESS_EQUAL)
        result = less(eval->arena, left, right, op == OP_LESS_EQUAL);
    else
        result = less(eval->arena, right, left, op == OP_GREATER_EQUAL);
    return value_mark(eval->arena, result, left->sensitive || right->sensitive);
}

/* Evaluates one side of && or ||. A value that is no bool is an error whatever the other side is.
 */
static bool logical_side(const Eval *eval, const Expr *expr, const char *role, Attempt *side)
{
    *side = eval_attempt(eval, expr);
    const Value *value = value_convert(eval->arena, side->value, &type_bool, NULL);
    side->value = value ? value : eval_require(eval, side->value, &type_bool, expr->range, role);
    return value != NULL;
}

/* Whether this side alone gives the result. A null counts as false. */
static bool decides(const Attempt *side, bool result)
{
    return !side->value->unknown && side->value->boolean == result;
}

/* Where one side decides the result, or may yet, only its errors count. NULL if both sides' do. */
static const Attempt *counting_side(const Attempt *left, const Attempt *right, bool decisive)
{
    if (decides(left, decisive) || decides(right, decisive))
        return decides(left, decisive) ? left : right;
    if (left->value->unknown)
        return right->value->unknown && diags_failed(&left->diags) ? NULL : left;
    return right->value->unknown ? right : NULL;
}

static const Value *logical(const Eval *eval, const Expr *expr, Attempt sides[2])
{
    Attempt *left = &sides[0];
    Attempt *right = &sides[1];
    Arena *arena = eval->arena;
    bool decisive = expr->op == OP_OR;
    bool usable = logical_side(eval, expr->left, operators[expr->op].left, left);
    usable &= logical_side(eval, expr->right, operators[expr->op].right, right);
    const Attempt *only = counting_side(left, right, decisive);

    if (usable && only) {
        diags_append(eval->diags, &only->diags);
        const Unknown *why = unknown_stronger(only->value->unknown, attempt_cause(right));
        return only->value->unknown ? unknown_result(arena, &type_bool, why)
                                    : value_bool(arena, decisive);
    }
    diags_append(eval->diags, &left->diags);
    diags_append(eval->diags, &right->diags);
    const Value *a =
        eval_require(eval, left->value, &type_bool, expr->left->range, operators[expr->op].left);
    const Value *b =
        eval_require(eval, right->value, &type_bool, expr->right->range, operators[expr->op].right);
    return a->unknown || b->unknown ? value_failed(arena, &type_bool)
                                    : value_bool(arena, !decisive);
}

const Value *eval_binary(const Eval *eval, const Expr *expr)
{
    if (expr->op == OP_AND || expr->op == OP_OR) {
        Attempt *sides = ARENA_ARRAY(eval->arena, Attempt, 2);
        const Value *result = logical(eval, expr, sides);
        return value_mark(eval->arena, result,
                          sides[0].value->sensitive || sides[1].value->sensitive);
    }
    if (expr->op != OP_EQUAL && expr->op != OP_NOT_EQUAL)
        return numeric(eval, expr);

    const Value *left = eval_expr(eval, expr->left);
    const Value *right = eval_expr(eval, expr->right);
    const Unknown *why = unknown_stronger(left->unknown, right->unknown);
    if ((why && why->cause == UNKNOWN_FAILED) ||
        !eval_charge(eval, expr->range, left->weight < right->weight ? left : right))
        return value_failed(eval->arena, &type_bool);
    const Value *equal = value_equals(eval->arena, left, right);
    return expr->op == OP_EQUAL ? equal : negation(eval->arena, equal);
}
