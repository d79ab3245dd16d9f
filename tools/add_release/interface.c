#include "tools/add_release/upstream.h"

#include "lang/eval/eval.h"
#include "lang/print.h"
#include "lang/value_json.h"

const Value *constant_of(Arena *arena, const Expr *expr)
{
    Diags quiet = {.arena = arena};
    const Value *value = eval_constant(arena, &quiet, expr);
    return value->unknown ? NULL : value;
}

const char *json_of(Arena *arena, const Value *value)
{
    Buf json = {.arena = arena};
    value_write_json(&json, value);
    return buf_text(&json);
}

bool is_call(const Expr *expr, const char *function, size_t least_arguments)
{
    return expr->kind == EXPR_CALL && text_equal(expr->name, function) &&
           expr->count >= least_arguments;
}

/* What a validation's condition demands, as in catalog/limit.h. */
typedef struct Limit {
    Arena *arena;
    const char *words; /* the kind that a contains() makes: in a `for`, "items" or "keys" */
    const char *kind;
    const Value *bound;
    bool null_ok;
} Limit;

static bool is_variable(const Expr *expr)
{
    return expr->kind == EXPR_REFERENCE && text_equal(expr->name, "var") && expr->count == 1;
}

static void found(Limit *limit, const char *kind, const Expr *bound)
{
    const Value *value = constant_of(limit->arena, bound);
    for (size_t i = 0; value && i < value->count; i++)
        value = value->items[i]->text ? value : NULL;
    if (value) {
        limit->kind = kind;
        limit->bound = value;
    }
}

static void study_condition(void *context, const Expr *expr)
{
    Limit *limit = context;
    bool binary = expr->kind == EXPR_BINARY;
    if (expr->kind == EXPR_FOR)
        limit->words = "items";
    else if (is_call(expr, "keys", 1))
        limit->words = "keys";
    else if (is_call(expr, "contains", 2))
        found(limit, limit->words, expr->items[0]);
    else if (is_call(expr, "regex", 2) && is_variable(expr->items[1]))
        found(limit, "pattern", expr->items[0]);
    else if (binary && expr->op == OP_LESS && is_variable(expr->left))
        found(limit, "less_than", expr->right);
    else if (binary && expr->op == OP_LESS_EQUAL && is_call(expr->left, "length", 1))
        found(limit, "max_length", expr->right);
    else if (binary && expr->op == OP_EQUAL && is_variable(expr->left) && expr->right->value)
        limit->null_ok |= expr->right->value->kind == VALUE_NULL;
}

static void read_limit(const Reader *reader, const Declaration *variable)
{
    Arena *arena = reader->arena;
    bool have = false;
    for (size_t i = 0; i < variable->body->block_count; i++) {
        const Attribute *condition = body_attribute(variable->body->blocks[i].body, "condition");
        Limit limit = {arena, "one_of"};
        if (condition)
            expr_walk(condition->expr, study_condition, &limit);
        if (have || !limit.kind) {
            diag_warning(reader->diags, variable->range, "limit", "Validation is left out",
                         "No kind of limit fits this validation of %s.", variable->name);
            continue;
        }
        ValueEntry entries[] = {{limit.kind, limit.bound}, {"null_ok", value_bool(arena, true)}};
        table_put(reader->table, INPUTS, reader->variant, variable->name, "limit",
                  json_of(arena, value_object(arena, entries, limit.null_ok ? 2 : 1)));
        have = true;
    }
}

static void read_input(const Reader *reader, const Declaration *variable)
{
    Arena *arena = reader->arena;
    const Attribute *fallback = body_attribute(variable->body, "default");
    const Value *declared = fallback ? constant_of(arena, fallback->expr) : NULL;
    if (variable->faults)
        diags_append(reader->diags, variable->faults);
    if (!variable->nullable || variable->sensitive)
        diag_warning(reader->diags, variable->range, "input", "The data cannot say this",
                     "%s is sensitive or not nullable, which the catalog would have to learn.",
                     variable->name);
    table_put(reader->table, INPUTS, reader->variant, variable->name, "type",
              type_to_hcl(arena, variable->constraint ? variable->constraint : &type_any));
    if (declared)
        table_put(reader->table, INPUTS, reader->variant, variable->name, "default",
                  json_of(arena, declared));
    read_limit(reader, variable);
}

void read_interface(const Reader *reader, const Module *module)
{
    for (size_t i = 0; i < module->declaration_count; i++) {
        const Declaration *declared = module->declarations[i];
        if (declared->kind == DECLARED_VARIABLE)
            read_input(reader, declared);
        else if (declared->kind == DECLARED_OUTPUT)
            table_put(reader->table, OUTPUTS, reader->variant, declared->name, "output",
                      declared->sensitive ? "sensitive" : "plain");
    }
    for (size_t i = 0; i < module->requirement_count; i++) {
        const Requirement *needed = &module->requirements[i];
        if (needed->version)
            table_put(reader->table, PROVIDERS, reader->variant, needed->name, "version",
                      needed->version);
    }
}
