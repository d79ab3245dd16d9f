/*
 * lifecycle.c: a resource's `lifecycle` block; see call.h.
 */
#include "config/address.h"
#include "config/eval/scope.h"
#include "config/load/declaration.h"

static bool flag(Arena *arena, Diags *diags, const Body *body, const char *name)
{
    const Value *value = constant_argument(arena, diags, body, name, &type_bool);
    return value && value->boolean;
}

static Strings ignored_paths(Arena *arena, Diags *diags, const Expr *list)
{
    Strings paths = {0};
    const Expr *wrong = list->kind == EXPR_TUPLE ? NULL : list;
    for (size_t i = 0; !wrong && i < list->count; i++) {
        const Expr *item = list->items[i];
        bool quoted = item->kind == EXPR_LITERAL && item->value->text;
        const char *path =
            quoted ? address_normalize(arena, item->value->text) : address_from_expr(arena, item);
        if (path)
            VEC_PUSH(arena, &paths, path);
        else
            wrong = item;
    }
    if (wrong)
        diag_error(diags, wrong->range, "invalid-ignore-changes", "Invalid ignore_changes",
                   "Write `all`, or a list of attributes such as [description, labels[\"team\"]].");
    return paths;
}

ConfigLifecycle config_resource_lifecycle(const ConfigResource *resource)
{
    const Block *block = body_block(resource->declaration->body, "lifecycle");
    if (!block)
        return (ConfigLifecycle){0};

    Eval eval = scope_eval(resource->instance->scope, NULL);
    const Attribute *ignored = body_attribute(block->body, "ignore_changes");
    ConfigLifecycle lifecycle = {
        .prevent_destroy = flag(eval.arena, eval.diags, block->body, "prevent_destroy"),
        .create_before_destroy = flag(eval.arena, eval.diags, block->body, "create_before_destroy"),
        .ignore_all = ignored && text_equal(expr_keyword(ignored->expr), "all"),
    };
    if (ignored && !lifecycle.ignore_all) {
        Strings paths = ignored_paths(eval.arena, eval.diags, ignored->expr);
        lifecycle.ignore_changes = paths.items;
        lifecycle.ignore_count = paths.count;
    }
    return lifecycle;
}
