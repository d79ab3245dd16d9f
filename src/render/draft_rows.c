/* The part of draft.h that reads the inputs tables. */
#include "render/draft.h"

#include <string.h>

static const char *why_closed(const InputGate *gate, const Term *term)
{
    Arena *arena = term->arena;
    if (gate->equals)
        return text_format(arena, "%s is not %s", gate->name, gate->equals);
    if (term->value->kind == VALUE_BOOL)
        return text_format(arena, "%s is false", gate->name);
    return text_format(arena, "%s is %s", gate->name,
                       term->value->kind == VALUE_NUMBER ? "0" : "not set");
}

/* A row that waits on another also waits on whatever that one does. */
static Draft through_gates(Draft draft, const InputTable *table, const Input *row, Term *scope)
{
    const InputGate *gate = &row->when;
    if (!gate->name)
        return draft;
    const Input *other = input_find(table, gate->name, draft.render->autopilot);
    if (other)
        draft = through_gates(draft, table, other, scope);
    Term *term = term_at(scope, gate->name);
    Term *open = gate->equals ? term_equals(term, gate->equals) : term;
    return draft_when(draft, open, term_holds(open) ? NULL : why_closed(gate, term));
}

static bool is_left_out(const Input *row, const Term *term)
{
    if (row->unset && text_equal(term_string(term), row->unset))
        return true;
    bool has_zero = term->value->kind == VALUE_BOOL || term->value->kind == VALUE_NUMBER;
    return !term_is_unknown(term) && !term_holds(term) && (row->only_true || !has_zero);
}

void draft_put_row(Draft draft, const InputTable *table, const Input *row, Term *scope, Term *term)
{
    Arena *arena = draft.render->arena;
    if (is_left_out(row, term)) {
        const Value *instead = row->fallback ? value_string(arena, row->fallback)
                                             : value_null(arena, term->value->type);
        term = term_derive(instead, TERMS(term));
    }
    draft = through_gates(draft, table, row, scope);
    if (row->initial)
        draft_put_initial(draft, row->field, term, term_text(arena, row->initial), row->as);
    else
        draft_put(draft, row->field, term, row->as);
}

void draft_put_named(Draft draft, const InputTable *table, const char *name, Term *scope)
{
    const Input *row = input_find(table, name, draft.render->autopilot);
    draft_put_row(draft, table, row, scope, term_at(scope, name));
}

/* A call's variant may lack an input of its family's table. */
static bool is_declared(const Render *render, Term *scope, const Input *row)
{
    if (!render->bound || !scope->name || scope->value->kind != VALUE_NULL)
        return true;
    const char *dot = strchr(row->name, '.');
    const char *name =
        dot ? text_copy_n(render->arena, row->name, (size_t)(dot - row->name)) : row->name;
    const Term *input = map_get(&scope->members, name);
    return input && (input->present || input->usual);
}

void draft_put_rows(Draft draft, const InputTable *table, InputGroup group, Term *scope)
{
    for (const Input *row = table->rows; row->name; row++) {
        if (!input_applies(row, draft.render->autopilot))
            continue;
        if (row->no_effect && group == GROUP_PLAIN)
            term_overrule(term_at(scope, row->name), NULL, row->no_effect);
        if (row->group == group && row->field && is_declared(draft.render, scope, row))
            draft_put_row(draft, table, row, scope, term_at(scope, row->name));
    }
}
