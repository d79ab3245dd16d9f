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

/* Returns what follows the bracketed key at `at`. A quoted key may hold brackets and dots. */
static const char *skip_key(const char *at)
{
    bool quoted = false;
    for (; *at; at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (!quoted && *at == ']')
            return at + 1;
    }
    return at;
}

AddressStep address_step(const char *address)
{
    AddressStep step = {.name = address, .name_length = strcspn(address, ".[")};
    const char *at = address + step.name_length;
    if (*at == '[') {
        step.key = at;
        at = skip_key(at);
        step.key_length = (size_t)(at - step.key);
    }
    step.rest = *at == '.' ? at + 1 : at;
    return step;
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

bool address_contains(const char *outer, const char *inner)
{
    while (*outer) {
        AddressStep a = address_step(outer);
        AddressStep b = address_step(inner);
        if (a.name_length != b.name_length || memcmp(a.name, b.name, a.name_length) != 0)
            return false;
        bool any_key = !a.key || text_starts(a.key, "[*]");
        if (!any_key &&
            (!b.key || a.key_length != b.key_length || memcmp(a.key, b.key, a.key_length) != 0))
            return false;
        outer = a.rest;
        inner = b.rest;
    }
    return true;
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
