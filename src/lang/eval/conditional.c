/* CONDITION ? A : B. Both results are evaluated, since both have a say in the type. */
#include "lang/convert.h"
#include "lang/eval/evaluator.h"
#include "lang/eval/invariant.h"

static bool is_bare_null(const Value *value)
{
    return value->kind == VALUE_NULL && value->type->kind == TYPE_ANY && !value->sensitive;
}

/* Whether an unknown inside might, once its type is known, make the two results agree. */
static bool is_doubtful(const Attempt *results)
{
    const Type *a = results[0].value->type;
    const Type *b = results[1].value->type;
    if (!type_shape_fits(a, b) && !(type_is_sequence(a) && type_is_sequence(b)))
        return false;
    return (attempt_cause(&results[0]) && value_has_untyped_unknown(results[0].value)) ||
           (attempt_cause(&results[1]) && value_has_untyped_unknown(results[1].value));
}

static const Type *result_type(Arena *arena, const Attempt *results)
{
    const Value *a = results[0].value;
    const Value *b = results[1].value;
    if (is_bare_null(a) || is_bare_null(b))
        return is_bare_null(a) ? b->type : a->type;
    if (a->type->kind == TYPE_ANY || b->type->kind == TYPE_ANY)
        return &type_any;
    const Type *type = type_unify(arena, (const Type *[]){a->type, b->type}, 2);
    return !type && is_doubtful(results) ? &type_any : type;
}

/* The first place where two types differ, as a sentence. */
static const char *difference(Arena *arena, const Type *a, const Type *b, const char *path)
{
    if (a->kind == b->kind && a->element)
        return difference(arena, a->element, b->element, text_format(arena, "%s[*]", path));
    for (size_t i = 0; a->kind == TYPE_OBJECT && b->kind == a->kind && i < a->count + b->count;
         i++) {
        const char *name = (i < a->count ? &a->members[i] : &b->members[i - a->count])->name;
        const TypeMember *x = type_member(a, name);
        const TypeMember *y = type_member(b, name);
        if (!x || !y)
            return text_format(arena, "Only the %s has %s.%s", x ? "first" : "second", path, name);
        if (!type_equal(x->type, y->type))
            return difference(arena, x->type, y->type, text_format(arena, "%s.%s", path, name));
    }
    if (a->kind == TYPE_TUPLE && b->kind == a->kind) {
        for (size_t i = 0; a->count == b->count && i < a->count; i++) {
            if (!type_equal(a->members[i].type, b->members[i].type))
                return difference(arena, a->members[i].type, b->members[i].type,
                                  text_format(arena, "%s[%zu]", path, i));
        }
        return text_format(arena, "The lengths%s%s differ, and the items have no one type",
                           path[0] ? " of " : "", path);
    }
    return text_format(arena, "The first%s%s is %s and the second %s", path[0] ? " at " : "", path,
                       type_phrase(arena, a), type_phrase(arena, b));
}

static const Value *inconsistent(const Eval *eval, const Expr *expr, const char *why)
{
    return eval_fail(eval, range_join(expr->left->range, expr->right->range),
                     "Results of different types",
                     "Both results of a conditional must fit one type. %s.", why);
}

/* The looser of two bounds: the lesser if `side` is -1, the greater if it is 1. */
static const Number *looser(const Number *a, const Number *b, int side)
{
    if (!a || !b)
        return NULL;
    return number_compare(*a, *b) == side ? a : b;
}

/* What holds for the result whichever way the condition goes. */
static const Value *either(Arena *arena, const Type *type, const Unknown *why, const Value *a,
                           const Value *b)
{
    if (a->kind == VALUE_NULL && b->kind == VALUE_NULL)
        return value_null(arena, type);
    Refinement x = value_facts(arena, a);
    Refinement y = value_facts(arena, b);
    Refinement facts = {.not_null = x.not_null && y.not_null};
    if (type_equal(a->type, b->type) && why->cause != UNKNOWN_FAILED) {
        facts.lower = looser(x.lower, y.lower, -1);
        facts.upper = looser(x.upper, y.upper, 1);
    }
    return value_refine(arena, value_unknown(arena, type, why), facts);
}

static const Value *choose(const Eval *eval, const Expr *expr, const Value *condition,
                           const Attempt *results)
{
    Arena *arena = eval->arena;
    const Value *a = results[0].value;
    const Value *b = results[1].value;
    if (!eval_charge(eval, expr->range, a->weight < b->weight ? a : b))
        return value_failed(arena, &type_any);
    const Type *type = result_type(arena, results);
    if (!type && (a->has_sensitive || b->has_sensitive || eval->secret))
        return inconsistent(eval, expr, "These two, which hold sensitive values, do not");
    if (!type)
        return inconsistent(eval, expr, difference(arena, a->type, b->type, ""));
    if (condition->unknown) {
        const Unknown *why =
            unknown_stronger(attempt_cause(&results[0]), attempt_cause(&results[1]));
        return either(arena, type, unknown_stronger(condition->unknown, why), a, b);
    }
    const Attempt *taken = &results[!condition->boolean];
    diags_append(eval->diags, &taken->diags);
    ConvertError error;
    const Value *result = value_convert(arena, taken->value, type, &error);
    if (result)
        return result;
    inconsistent(eval, expr, text_format(arena, "In the one chosen, %s", error.message));
    return value_failed(arena, type);
}

static const Value *given_condition(const Eval *eval, const Expr *expr, const Value *condition)
{
    Eval left = *eval;
    Eval right = *eval;
    left.errors_discarded |= condition->unknown || !condition->boolean;
    right.errors_discarded |= condition->unknown || condition->boolean;
    Attempt results[] = {eval_attempt(&left, expr->left), eval_attempt(&right, expr->right)};
    return value_mark(eval->arena, choose(eval, expr, condition, results),
                      results[0].value->sensitive || results[1].value->sensitive);
}

static const Value *if_true(const Eval *eval, const Expr *expr)
{
    return given_condition(eval, expr, value_bool(eval->arena, true));
}

static const Value *if_false(const Eval *eval, const Expr *expr)
{
    return given_condition(eval, expr, value_bool(eval->arena, false));
}

/* In a loop, often only the condition differs from item to item, so each outcome can be kept. */
const Value *eval_conditional(const Eval *eval, const Expr *expr)
{
    const Value *condition = eval_require(eval, eval_expr(eval, expr->operand), &type_bool,
                                          expr->operand->range, "The condition");
    const Value *result = condition->unknown
                              ? given_condition(eval, expr, condition)
                              : invariant_eval(eval, expr, condition->boolean ? if_true : if_false);
    return value_mark(eval->arena, result, condition->sensitive);
}
