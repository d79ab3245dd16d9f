#include "catalog/action.h"

#include "catalog/scope.h"

typedef struct Patch {
    RuleScope scope;
    const RuleAction *action;
    const Expr *expr; /* the action's value */
    Strings steps;
    bool changed;
} Patch;

/* The new value at the end of the path. NULL, here and in `old`, means that there is none. */
static const Value *patch_leaf(Patch *patch, const Value *holder, const Value *old)
{
    Arena *arena = patch->scope.migration->arena;
    const RuleAction *action = patch->action;
    bool skip =
        old ? action->verb == RULE_PIN : action->verb != RULE_PIN && action->verb != RULE_SET;
    if (skip || (action->beside && !value_get(holder, action->beside)) ||
        (action->nullable && old && old->kind == VALUE_NULL))
        return old;
    if (action->verb == RULE_DROP) {
        patch->changed = true;
        return NULL;
    }
    RuleScope scope = patch->scope;
    scope.pool = holder;
    scope.value = old;
    const Value *value = scope_evaluate(&scope, patch->expr);
    bool failed = value->unknown && value->unknown->cause == UNKNOWN_FAILED;
    if (old && (failed || (!old->unknown && value_same(old, value))))
        return old;
    patch->changed = true;
    /* A value taken from another argument keeps that place; one from the rule has none. */
    bool from_rule = !value->range.source || value->range.source == patch->expr->range.source;
    return from_rule ? value_at(arena, value, old ? old->range : NO_RANGE) : value;
}

static const Value *patch_within(Patch *patch, const Value *value, size_t depth);

static const Value *patch_items(Patch *patch, const Value *list, size_t depth)
{
    Arena *arena = patch->scope.migration->arena;
    const Value **items = ARENA_ARRAY(arena, const Value *, list->count);
    for (size_t i = 0; i < list->count; i++)
        items[i] = patch_within(patch, list->items[i], depth + 1);
    return value_tuple(arena, items, list->count);
}

static const Value *patch_attribute(Patch *patch, const Value *object, size_t depth)
{
    Arena *arena = patch->scope.migration->arena;
    const char *key = patch->steps.items[depth];
    const Value *child = value_get(object, key);
    if (depth + 1 == patch->steps.count)
        child = patch_leaf(patch, object, child);
    else if (child)
        child = patch_within(patch, child, depth + 1);

    VEC(ValueEntry) entries = {0};
    ValueEntry patched = {.key = key, .value = child};
    for (size_t i = 0; i < object->count; i++) {
        ValueEntry entry = value_entry(object, i);
        if (text_equal(entry.key, key))
            patched.key_range = entry.key_range;
        else
            VEC_PUSH(arena, &entries, entry);
    }
    if (child)
        VEC_PUSH(arena, &entries, patched);
    return value_object(arena, entries.items, entries.count);
}

/* Follows the steps from `depth` on into `value`. */
static const Value *patch_within(Patch *patch, const Value *value, size_t depth)
{
    Arena *arena = patch->scope.migration->arena;
    const Value *result = NULL;
    value = value_closed(arena, value);
    if (value->kind == VALUE_UNKNOWN) {
        patch->changed = true;
        result = value_unknown(arena, &type_any, value->unknown);
    } else if (text_equal(patch->steps.items[depth], "*")) {
        result = value_is_sequence(value) ? patch_items(patch, value, depth) : NULL;
    } else {
        result = value_is_mapping(value) ? patch_attribute(patch, value, depth) : NULL;
    }
    return result ? value_at(arena, value_mark(arena, result, value->sensitive), value->range)
                  : value;
}

static MigratedArgument *argument_for(Migration *migration, const char *name)
{
    MigratedArgument *argument = map_get(&migration->arguments, name);
    if (!argument) {
        argument = ARENA_NEW(migration->arena, MigratedArgument);
        map_put(migration->arena, &migration->arguments, name, argument);
    }
    return argument;
}

/* An argument that already has the new name wins. */
static bool rename_argument(Migration *migration, const RuleAction *action)
{
    if (!migration_value(migration, action->path))
        return false;
    MigratedArgument *old = argument_for(migration, action->path);
    if (!migration_value(migration, action->value))
        *argument_for(migration, action->value) = *old;
    *old = (MigratedArgument){0};
    return true;
}

static bool patch_input(Migration *migration, Patch patch, const char *name)
{
    const Value *value = migration_value(migration, name);
    if (patch.steps.count == 0) {
        value = patch_leaf(&patch, NULL, value);
    } else {
        if (!value && patch.action->spell_out)
            value = scope_input(&patch.scope, name);
        value = value ? patch_within(&patch, value, 0) : NULL;
    }
    if (patch.changed)
        argument_for(migration, name)->value = value;
    return patch.changed;
}

bool action_apply(Migration *migration, const MigrationRule *rule, const RuleAction *action)
{
    if (action->verb == RULE_RENAME)
        return rename_argument(migration, action);
    Patch patch = {.scope = {migration, rule}, .action = action};
    patch.expr = action->value ? catalog_expression(migration->catalog, action->value) : NULL;
    Strings inputs = action_inputs(migration->arena, action, &patch.steps);
    bool changed = false;
    VEC_EACH(name, &inputs)
        changed |= patch_input(migration, patch, *name);
    return changed;
}
