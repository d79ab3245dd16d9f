#include "lang/constraint.h"

#include <string.h>

#include "lang/convert.h"
#include "lang/eval/eval.h"
#include "lang/syntax/parse.h"

typedef struct Reader {
    Arena *arena;
    Diags *diags;
} Reader;

static const Type *read_type(const Reader *reader, const Expr *expr);

static const Type *invalid(const Reader *reader, const Expr *expr, const char *detail)
{
    if (expr->kind != EXPR_INVALID)
        diag_error(reader->diags, expr->range, "invalid-type", "Invalid type", "%s", detail);
    return NULL;
}

static bool is_optional(const Expr *expr)
{
    return expr->kind == EXPR_CALL && strcmp(expr->name, "optional") == 0;
}

static const Value *read_default(const Reader *reader, const Expr *expr, const Type *type)
{
    const Value *value = eval_constant(reader->arena, reader->diags, expr);
    if (value->unknown)
        return NULL;
    ConvertError error;
    value = value_convert(reader->arena, value, type, &error);
    if (!value)
        invalid(reader, expr,
                text_format(reader->arena, "This default does not fit the attribute's type: %s.",
                            error.message));
    return value;
}

static bool read_attribute(const Reader *reader, const ExprPair *pair, TypeMember *member)
{
    const Expr *expr = pair->value;
    member->name = expr_keyword(pair->key);
    member->optional = is_optional(expr);
    if (!member->name)
        return invalid(reader, pair->key, "An attribute's name is a bare word, with no quotes.");
    if (member->optional && (expr->count == 0 || expr->count > 2))
        return invalid(reader, expr, "Write optional(TYPE) or optional(TYPE, DEFAULT).");
    member->type = read_type(reader, member->optional ? expr->items[0] : expr);
    if (!member->type || !member->optional || expr->count == 1)
        return member->type;
    member->fallback = read_default(reader, expr->items[1], member->type);
    return member->fallback;
}

static const Type *read_object(const Reader *reader, const Expr *expr)
{
    if (expr->kind != EXPR_OBJECT)
        return invalid(reader, expr, "Write object({ NAME = TYPE, ... }).");
    TypeMember *members = ARENA_ARRAY(reader->arena, TypeMember, expr->count);
    Map seen = {0};
    bool valid = true;
    for (size_t i = 0; i < expr->count; i++) {
        if (!read_attribute(reader, &expr->pairs[i], &members[i]))
            valid = false;
        else if (map_has(&seen, members[i].name))
            valid = invalid(reader, expr->pairs[i].key, "This attribute is listed twice.");
        else
            map_put(reader->arena, &seen, members[i].name, &members[i]);
    }
    return valid ? type_object(reader->arena, members, expr->count) : NULL;
}

static const Type *read_tuple(const Reader *reader, const Expr *expr)
{
    if (expr->kind != EXPR_TUPLE)
        return invalid(reader, expr, "Write tuple([TYPE, ...]).");
    const Type **elements = ARENA_ARRAY(reader->arena, const Type *, expr->count);
    bool valid = true;
    for (size_t i = 0; i < expr->count; i++) {
        elements[i] = read_type(reader, expr->items[i]);
        valid &= elements[i] != NULL;
    }
    return valid ? type_tuple(reader->arena, elements, expr->count) : NULL;
}

static const Type *read_type(const Reader *reader, const Expr *expr)
{
    bool called = expr->kind == EXPR_CALL;
    TypeKind kind = TYPE_ANY;
    if (is_optional(expr))
        return invalid(reader, expr, "optional() is only for the attributes of an object({...}).");
    if (expr->kind == EXPR_LITERAL && expr->value->text)
        return invalid(reader, expr, "A type takes no quotes: write string, not \"string\".");
    if (!type_kind_named(called ? expr->name : expr_keyword(expr), &kind))
        return invalid(reader, expr,
                       "A type is string, number, bool or any, or one of list(TYPE), set(TYPE), "
                       "map(TYPE), tuple([...]) and object({...}).");
    if (type_simple(kind))
        return called ? invalid(reader, expr, "This type takes no parentheses.")
                      : type_simple(kind);
    if (!called || expr->count != 1)
        return invalid(reader, expr,
                       "This type takes one argument that says what it holds, as in list(string).");
    if (kind == TYPE_OBJECT || kind == TYPE_TUPLE)
        return (kind == TYPE_OBJECT ? read_object : read_tuple)(reader, expr->items[0]);
    const Type *element = read_type(reader, expr->items[0]);
    return element ? type_collection(reader->arena, kind, element) : NULL;
}

const Type *constraint_from_expr(Arena *arena, Diags *diags, const Expr *expr)
{
    expr = parse_embedded(arena, diags, expr);
    if (text_equal(expr_keyword(expr), "list"))
        return type_list(arena, &type_any);
    if (text_equal(expr_keyword(expr), "map"))
        return type_map(arena, &type_any);
    return constraint_for_conversion(arena, diags, expr);
}

const Type *constraint_for_conversion(Arena *arena, Diags *diags, const Expr *expr)
{
    return read_type(&(Reader){arena, diags}, expr);
}

const Type *constraint_parse(Arena *arena, Diags *diags, const char *text)
{
    const Source *source = source_new(arena, "<type>", text, strlen(text));
    return constraint_from_expr(arena, diags, parse_expression(arena, diags, source));
}
