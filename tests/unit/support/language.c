#include "tests/unit/support/language.h"

#include <string.h>

#include "lang/syntax/parse.h"

const Source *language_source(Arena *arena, const char *text)
{
    return source_new(arena, "main.tf", text, strlen(text));
}

static const Value *unknown_named(Arena *arena, const char *cause, const char *type_word)
{
    TypeKind kind = TYPE_ANY;
    if (!type_kind_named(type_word, &kind) || kind == TYPE_TUPLE || kind == TYPE_OBJECT)
        kind = TYPE_ANY;
    const Type *type =
        type_simple(kind) ? type_simple(kind) : type_collection(arena, kind, &type_string);
    if (text_equal(cause, "failed"))
        return value_failed(arena, type);
    const char *address = text_format(arena, "%s.%s", cause, type_keyword(kind));
    return (text_equal(cause, "pending") ? value_pending : value_missing)(arena, type, address);
}

static const Value *resolve(void *context, const Eval *eval, const Reference *reference,
                            size_t *used)
{
    Arena *arena = eval->arena;
    *used = 0;
    if (text_equal(reference->root, "resource")) {
        ValueEntry name = {.key = "name", .value = value_string(arena, "main")};
        return value_open(arena, value_object(arena, &name, 1), UNKNOWN_MISSING, "resource");
    }
    if (text_in(reference->root, WORDS("pending", "missing", "failed")) && reference->count > 0 &&
        reference->steps[0].name) {
        *used = 1;
        return unknown_named(arena, reference->root, reference->steps[0].name);
    }
    diag_error(context, reference->range, "test", "Undeclared", "No such name.");
    return value_failed(arena, &type_any);
}

Eval language_evaluator(Arena *arena, Diags *diags, Budget *budget)
{
    return (Eval){
        .arena = arena, .diags = diags, .budget = budget, .resolve = resolve, .context = diags};
}

const Value *language_eval_expr(Arena *arena, Diags *diags, const Expr *expr)
{
    Budget budget = {0};
    Eval eval = language_evaluator(arena, diags, &budget);
    return eval_expr(&eval, expr);
}

const Value *language_eval(Arena *arena, Diags *diags, const char *text)
{
    const char *file = text_format(arena, "locals {\n x = %s\n}\n", text);
    const Block *locals =
        body_block(parse_file(arena, diags, language_source(arena, file)), "locals");
    const Attribute *x = locals ? body_attribute(locals->body, "x") : NULL;
    return x ? language_eval_expr(arena, diags, x->expr) : value_failed(arena, &type_any);
}

const char *language_first_error(Arena *arena, const Diags *diags)
{
    if (diags->list.count == 0)
        return "";
    const Diag *diag = diags->list.items[0];
    size_t line = diag->range.source ? source_line_of(diag->range.source, diag->range.start) : 0;
    return text_format(arena, "%zu: %s: %s", line, diag->summary, diag->detail);
}
