#include "config/eval/condition.h"

#include "lang/convert.h"

/* The author's own message, where it can be shown. */
static const char *message_of(const Eval *eval, const Block *block)
{
    const Attribute *attribute = body_attribute(block->body, "error_message");
    const Value *message =
        attribute ? value_convert(eval->arena, eval_expr(eval, attribute->expr), &type_string, NULL)
                  : NULL;
    if (!message || !message->text)
        return "The condition is false.";
    if (message->sensitive)
        return "The condition is false. Its message holds a sensitive value, and is not shown.";
    return text_trim(eval->arena, message->text);
}

static bool check(const Eval *eval, const Block *block, const Blame *blame)
{
    const Attribute *condition = body_attribute(block->body, "condition");
    if (!condition)
        return true;
    Range range = condition->expr->range;
    const Value *holds =
        value_convert(eval->arena, eval_expr(eval, condition->expr), &type_bool, NULL);
    const char *message = message_of(eval, block);

    if (!holds || holds->kind == VALUE_NULL)
        diag_error(eval->diags, range, "invalid-condition", "Invalid condition result",
                   "A condition must be true or false.");
    else if (holds->kind == VALUE_UNKNOWN || holds->boolean)
        return true;
    else if (blame)
        diag_error(eval->diags, blame->range, "variable-validation", "Invalid value for variable",
                   "%s\nThis was checked by the validation at %s.", message,
                   range_place(eval->arena, block->header))
            ->secret = blame->secret;
    else
        diag_error(eval->diags, range, "condition-failed",
                   text_equal(block->type, "precondition") ? "Precondition failed"
                                                           : "Postcondition failed",
                   "%s", message);
    return false;
}

bool conditions_check(Scope *scope, const Binding *bindings, const Body *body, const char *type,
                      const Blame *blame)
{
    Eval eval = scope_eval(scope, bindings);
    bool ok = true;
    for (size_t i = 0; i < body->block_count; i++)
        if (text_equal(body->blocks[i].type, type))
            ok &= check(&eval, &body->blocks[i], blame);
    return ok;
}
