#include "upgrade/act.h"

#include "upgrade/reshape.h"
#include "upgrade/splice.h"

const char *rule_comment(Arena *arena, const MigrationRule *rule)
{
    return text_format(arena, "# Since %s: %s", rule->since, rule->text);
}

static void set_argument(BlockText *draft, const char *name, const char *value, const char *comment)
{
    const Attribute *argument = block_text_argument(draft, name);
    if (!argument) {
        block_text_append(draft, name, value, comment);
        return;
    }
    edit_replace(&draft->edits, argument->expr->range, value);
    block_text_commit(draft);
    block_text_comment(draft, name, comment);
}

void act_on_text_if(BlockText *draft, const MigrationRule *rule, const RuleAction *action,
                    const char *test)
{
    Arena *arena = draft->arena;
    const Attribute *argument = block_text_argument(draft, action->path);
    const char *omitted = splice_default(draft, rule_since(rule), action->path);
    const char *otherwise = argument ? range_text(arena, argument->expr->range) : omitted;
    const char *then = action->verb == RULE_DROP ? omitted : action->value;
    set_argument(draft, action->path,
                 text_format(arena, "%s ? %s : %s", test, then, as_operand(arena, otherwise)),
                 rule_comment(arena, rule));
}

/* Whether the action changes this one of its inputs for some caller, if it may have two. */
static bool changes_for_some_caller(const BlockText *draft, const char *name)
{
    VEC_EACH(caller, &draft->site->callers) {
        const MigratedArgument *argument = map_get(&caller->migration.arguments, name);
        if (argument && argument->value != argument->written)
            return true;
    }
    return !text_in(name, WORDS(pool_lists[0], pool_lists[1]));
}

static void act_within(BlockText *draft, const MigrationRule *rule, const RuleAction *action,
                       const char *name)
{
    const char *comment = rule_comment(draft->arena, rule);
    if (!changes_for_some_caller(draft, name))
        return;
    if (!block_text_argument(draft, name) && action->spell_out)
        block_text_append(draft, name,
                          splice_default(draft, catalog_previous(rule_since(rule)), name), comment);
    const Attribute *argument = block_text_argument(draft, name);
    if (!argument)
        return;
    bool wrapped = reshape(draft, rule, action, argument->expr);
    bool edited = draft->edits.list.count > 0;
    block_text_commit(draft);
    if (wrapped || (edited && !rule->quiet))
        block_text_comment(draft, name, comment);
}

void act_on_text(BlockText *draft, const MigrationRule *rule, const RuleAction *action)
{
    Strings steps;
    Strings inputs = action_inputs(draft->arena, action, &steps);
    const Attribute *argument = block_text_argument(draft, action->path);
    if (steps.count > 0 || action->verb == RULE_UPDATE) {
        VEC_EACH(name, &inputs)
            act_within(draft, rule, action, *name);
    } else if (action->verb == RULE_SET || (action->verb == RULE_PIN && !argument)) {
        set_argument(draft, action->path, action->value, rule_comment(draft->arena, rule));
    } else if (argument && action->verb == RULE_RENAME &&
               !block_text_argument(draft, action->value)) {
        edit_replace(&draft->edits, argument->name_range, action->value);
    } else if (argument && action->verb != RULE_PIN) {
        edit_remove(&draft->edits, argument->range, action->path);
    }
    block_text_commit(draft);
}
