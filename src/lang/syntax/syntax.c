#include "lang/syntax/syntax.h"

#include "base/text.h"

const Attribute *body_attribute(const Body *body, const char *name)
{
    if (body->by_name)
        return map_get(body->by_name, name);
    for (size_t i = 0; i < body->attribute_count; i++) {
        if (text_equal(body->attributes[i].name, name))
            return &body->attributes[i];
    }
    return NULL;
}

const Block *body_block(const Body *body, const char *type)
{
    for (size_t i = 0; i < body->block_count; i++) {
        if (text_equal(body->blocks[i].type, type))
            return &body->blocks[i];
    }
    return NULL;
}

const ExprPair *expr_pair(const Expr *expr, const char *name)
{
    for (size_t i = expr->pairs ? expr->count : 0; i-- > 0;) {
        if (text_equal(expr->pairs[i].name, name))
            return &expr->pairs[i];
    }
    return NULL;
}

const char *expr_keyword(const Expr *expr)
{
    if (expr->kind == EXPR_JSON_STRING)
        return expr->value->text;
    bool word = expr->kind == EXPR_LITERAL || (expr->kind == EXPR_REFERENCE && expr->count == 0);
    return word ? expr->name : NULL;
}

bool expr_is_static_reference(const Expr *expr)
{
    for (size_t i = 0; expr->steps && i < expr->count; i++) {
        if (!expr->steps[i].name && !expr->steps[i].key)
            return false;
    }
    return expr->kind == EXPR_REFERENCE;
}

const Expr *expr_unwrap(const Expr *expr)
{
    while (expr->operand && (expr->kind == EXPR_PARENS || expr->kind == EXPR_INTERPOLATION ||
                             expr->kind == EXPR_JSON_STRING))
        expr = expr->operand;
    return expr;
}

/* The loops around an expression, innermost first. */
typedef struct Enclosing {
    const ExprLoop *loop;
    const struct Enclosing *outer;
} Enclosing;

typedef struct Walk {
    ExprVisitor *visit;
    void *context;
    bool references_only;
} Walk;

static bool is_free_reference(const Expr *expr, const Enclosing *loops)
{
    for (; loops; loops = loops->outer) {
        if (text_equal(expr->name, loops->loop->value_name) ||
            text_equal(expr->name, loops->loop->key_name))
            return false;
    }
    return expr->kind == EXPR_REFERENCE;
}

/* The second argument of convert() is a type, in which `string` is no reference. */
static size_t evaluated_items(const Expr *expr)
{
    bool converts =
        expr->kind == EXPR_CALL && text_in(expr->name, WORDS("convert", "core::convert"));
    return converts && expr->count == 2 ? 1 : expr->count;
}

static void visit_all(const Walk *walk, const Expr *expr, const Enclosing *loops)
{
    if (!expr)
        return;
    if (!walk->references_only || is_free_reference(expr, loops))
        walk->visit(walk->context, expr);
    visit_all(walk, expr->operand, loops);
    visit_all(walk, expr->left, loops);
    visit_all(walk, expr->right, loops);
    size_t count = walk->references_only ? evaluated_items(expr) : expr->count;
    for (size_t i = 0; i < count; i++) {
        if (expr->items) {
            visit_all(walk, expr->items[i], loops);
        } else if (expr->steps) {
            visit_all(walk, expr->steps[i].index, loops);
        } else {
            visit_all(walk, expr->pairs[i].key, loops);
            visit_all(walk, expr->pairs[i].value, loops);
        }
    }
    if (expr->loop) {
        Enclosing inner = {expr->loop, loops};
        visit_all(walk, expr->loop->collection, loops);
        visit_all(walk, expr->loop->key, &inner);
        visit_all(walk, expr->loop->value, &inner);
        visit_all(walk, expr->loop->condition, &inner);
    }
}

void expr_walk(const Expr *expr, ExprVisitor *visit, void *context)
{
    visit_all(&(Walk){visit, context, false}, expr, NULL);
}

void expr_references(const Expr *expr, ExprVisitor *visit, void *context)
{
    visit_all(&(Walk){visit, context, true}, expr, NULL);
}
