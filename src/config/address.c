#include "config/address.h"

#include <string.h>

#include "lang/print.h"
#include "lang/syntax/parse.h"

const char *address_join(Arena *arena, const char *prefix, const char *rest)
{
    return *prefix ? text_format(arena, "%s.%s", prefix, rest) : rest;
}

const char *address_with_key(Arena *arena, const char *address, const char *key)
{
    return text_format(arena, "%s[%s]", address, string_to_hcl(arena, key));
}

const char *address_without_keys(Arena *arena, const char *address)
{
    Buf out = {.arena = arena};
    while (*address) {
        AddressStep step = address_step(address);
        if (out.length > 0 && step.name_length > 0)
            buf_add_char(&out, '.');
        buf_add_n(&out, step.name, step.name_length);
        address = step.rest;
    }
    return buf_text(&out);
}

const char *address_from_expr(Arena *arena, const Expr *expr)
{
    Diags ignored = {.arena = arena};
    expr = parse_embedded(arena, &ignored, expr);
    if (expr->kind != EXPR_REFERENCE)
        return NULL;

    Buf out = {.arena = arena};
    buf_add(&out, expr->name);
    for (size_t i = 0; i < expr->count; i++) {
        const TraversalStep *step = &expr->steps[i];
        if (step->kind == TRAVERSE_ATTRIBUTE)
            buf_printf(&out, ".%s", step->name);
        else if (step->key && (step->key->kind == VALUE_STRING || step->key->kind == VALUE_NUMBER))
            buf_printf(&out, "[%s]", value_to_hcl(arena, step->key));
        else
            return NULL;
    }
    return buf_text(&out);
}

const char *address_normalize(Arena *arena, const char *text)
{
    Diags problems = {.arena = arena};
    const Source *source = source_new(arena, "<address>", text, strlen(text));
    const Expr *expr = parse_expression(arena, &problems, source);
    return diags_failed(&problems) ? NULL : address_from_expr(arena, expr);
}
