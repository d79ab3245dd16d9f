#include "upgrade/reshape.h"

#include <string.h>

#include "upgrade/splice.h"

typedef struct Reshaper {
    BlockText *draft;
    Arena *arena;
    const MigrationRule *rule;
    const RuleAction *action;
    Strings steps;
    bool wrapped;
} Reshaper;

static const char *text_of(const Reshaper *reshaper, const Expr *expr)
{
    return range_text(reshaper->arena, expr->range);
}

static const char *new_value(const Reshaper *reshaper, const char *old, const char *holder)
{
    return splice(&(Splice){reshaper->draft, reshaper->rule, old, holder}, reshaper->action->value);
}

static bool is_null(const Expr *expr)
{
    return expr->kind == EXPR_LITERAL && expr->value->kind == VALUE_NULL;
}

static bool is_plain_object(const Expr *expr)
{
    for (size_t i = 0; expr->kind == EXPR_OBJECT && i < expr->count; i++) {
        if (!expr->pairs[i].name)
            return false;
    }
    return expr->kind == EXPR_OBJECT;
}

/* An expression for `subject` with the steps from `depth` on carried out. */
static const char *wrap(const Reshaper *reshaper, const char *subject, size_t depth)
{
    Arena *arena = reshaper->arena;
    const RuleAction *action = reshaper->action;
    const char *key = reshaper->steps.items[depth];
    const char *item = as_item(arena, subject);
    const char *operand = as_operand(arena, subject);
    /* `terraform fmt` takes "in (" for a call, and closes it up. */
    const char *in = text_format(arena, *operand == '(' ? "in%s" : "in %s", operand);
    if (text_equal(key, "*")) {
        const char *name = text_starts(action->path, "pools.") ? "pool" : "item";
        return text_format(arena, "[for %s %s : %s]", name, in, wrap(reshaper, name, depth + 1));
    }
    bool last = depth + 1 == reshaper->steps.count;
    const char *beside =
        action->beside ? text_format(arena, "contains(keys(%s), \"%s\")", item, action->beside)
                       : NULL;
    if (last && action->verb == RULE_PIN)
        return text_format(arena, "merge({ %s = %s }, %s)", key, new_value(reshaper, NULL, subject),
                           item);
    if (last && action->verb == RULE_SET)
        return text_format(arena, "merge(%s, { %s = %s })", item, key,
                           new_value(reshaper, NULL, subject));
    if (last && action->verb == RULE_DROP)
        return text_format(arena, "{ for key, value %s : key => value if key != \"%s\"%s%s }", in,
                           key, beside ? " || !" : "", beside ? beside : "");
    return text_format(
        arena, "merge(%s, { for key, value %s : key => %s if key == \"%s\"%s%s%s })", item, in,
        last ? new_value(reshaper, "value", subject) : wrap(reshaper, "value", depth + 1), key,
        action->nullable ? " && value != null" : "", beside ? " && " : "", beside ? beside : "");
}

/* The new text for `subject`, which is at `depth` of the path: at its end, the value to update. */
static const char *reshaped(const Reshaper *reshaper, const char *subject, size_t depth,
                            const char *holder, bool guard)
{
    const char *text = depth == reshaper->steps.count ? new_value(reshaper, subject, holder)
                                                      : wrap(reshaper, subject, depth);
    return guard ? text_format(reshaper->arena, "%s == null ? null : %s",
                               as_operand(reshaper->arena, subject), text)
                 : text;
}

/* With `may_be_null`, a null stays one. A long expression that is needed twice is given a name. */
static void replace(Reshaper *reshaper, const Expr *expr, size_t depth, const char *holder,
                    bool may_be_null)
{
    enum { SHORT = 50 };
    bool guard = may_be_null && expr->kind != EXPR_OBJECT && expr->kind != EXPR_TUPLE &&
                 expr->kind != EXPR_FOR && expr->kind != EXPR_LITERAL;
    const char *old = text_of(reshaper, expr);
    const char *text = reshaped(reshaper, old, depth, holder, guard);
    const char *first = strstr(text, old);
    if (first && strstr(first + 1, old) && (strchr(old, '\n') || strlen(old) > SHORT))
        text =
            text_format(reshaper->arena, "[for old in [%s] : %s][0]", as_item(reshaper->arena, old),
                        reshaped(reshaper, "old", depth, holder, guard));
    if (text_equal(text, old))
        return;
    edit_replace(&reshaper->draft->edits, expr->range, text);
    reshaper->wrapped |= !expr_is_literal(expr_from_text(reshaper->arena, text));
}

static void update(Reshaper *reshaper, const Expr *expr, const char *holder)
{
    bool choice = expr->kind == EXPR_CONDITIONAL && expr->left->kind == EXPR_LITERAL &&
                  expr->right->kind == EXPR_LITERAL;
    if (choice) {
        update(reshaper, expr->left, holder);
        update(reshaper, expr->right, holder);
    } else if (!reshaper->action->nullable || !is_null(expr)) {
        replace(reshaper, expr, reshaper->steps.count, holder, reshaper->action->nullable);
    }
}

static void edit_object(Reshaper *reshaper, const Expr *object, const char *key)
{
    const RuleAction *action = reshaper->action;
    Edits *edits = &reshaper->draft->edits;
    const ExprPair *pair = expr_pair(object, key);
    const char *holder = text_of(reshaper, object);
    if (action->beside && !expr_pair(object, action->beside))
        return;
    if (!pair && (action->verb == RULE_PIN || action->verb == RULE_SET))
        edit_add_pair(edits, object, key, new_value(reshaper, NULL, holder));
    else if (pair && action->verb == RULE_DROP)
        edit_remove(edits, pair->range, key);
    else if (pair && action->verb != RULE_PIN)
        update(reshaper, pair->value, holder);
}

/* In merge(), the first object gives way to all others, so a pin belongs there. */
static bool pin_in_merge(Reshaper *reshaper, const Expr *call, const char *key)
{
    if (reshaper->action->verb != RULE_PIN || call->kind != EXPR_CALL ||
        !text_equal(call->name, "merge") || call->count == 0)
        return false;
    for (size_t i = 0; i < call->count; i++) {
        if (expr_pair(call->items[i], key))
            return true;
    }
    if (is_plain_object(call->items[0]))
        edit_object(reshaper, call->items[0], key);
    return is_plain_object(call->items[0]);
}

/* `guard` is set where a null may stand that no test around it has ruled out. */
static void descend(Reshaper *reshaper, const Expr *expr, size_t depth, bool guard)
{
    const char *key = reshaper->steps.items[depth];
    bool each = text_equal(key, "*");
    bool last = depth + 1 == reshaper->steps.count;
    if (expr->kind == EXPR_LITERAL || (last && pin_in_merge(reshaper, expr, key)))
        return;
    if (expr->kind == EXPR_PARENS) {
        descend(reshaper, expr->operand, depth, guard);
    } else if (expr->kind == EXPR_CONDITIONAL && is_null(expr->left)) {
        descend(reshaper, expr->right, depth, false);
    } else if (each && expr->kind == EXPR_TUPLE) {
        for (size_t i = 0; i < expr->count; i++)
            descend(reshaper, expr->items[i], depth + 1, false);
    } else if (each && expr->kind == EXPR_FOR && !expr->loop->key) {
        descend(reshaper, expr->loop->value, depth + 1, false);
    } else if (each || !is_plain_object(expr)) {
        replace(reshaper, expr, depth, NULL, guard);
    } else if (last) {
        edit_object(reshaper, expr, key);
    } else if (expr_pair(expr, key)) {
        descend(reshaper, expr_pair(expr, key)->value, depth + 1, reshaper->action->nullable);
    }
}

bool reshape(BlockText *draft, const MigrationRule *rule, const RuleAction *action,
             const Expr *value)
{
    Reshaper reshaper = {draft, draft->arena, rule, action};
    action_inputs(draft->arena, action, &reshaper.steps);
    if (reshaper.steps.count == 0)
        update(&reshaper, value, NULL);
    else
        descend(&reshaper, value, 0, action->nullable);
    return reshaper.wrapped;
}
