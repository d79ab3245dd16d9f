#include "render/unread.h"

Term *term_use(Term *term)
{
    if (!term->used) {
        term->used = true;
        VEC_EACH(source, &term->sources)
            term_use(*source);
    }
    return term;
}

void term_skip(Term *term, Term *cause, const char *reason)
{
    if (term->why_unused || term->used || !term->given)
        return;
    term->why_unused = reason;
    term->cause = cause;
    VEC_EACH(source, &term->sources)
        term_skip(*source, cause, reason);
}

void term_overrule(Term *term, Term *cause, const char *reason)
{
    term->overruled = true;
    term->why_unused = reason;
    term->cause = cause;
}

static void name_causes(const Term *cause, Strings *names)
{
    if (cause->input)
        strings_add_once(cause->arena, names, cause->key ? cause->key : cause->input);
    VEC_EACH(source, &cause->sources)
        name_causes(*source, names);
}

/* Wrappers pass every input on, so an empty or default value that has no effect is no mistake. */
static bool asks_for_something(Term *term)
{
    const Value *value = term->value;
    if (term_is_unknown(term) || value->kind == VALUE_NULL)
        return false;
    if (term->usual && value_same(term->usual, value))
        return false;
    if (value_is_mapping(value)) {
        for (size_t i = 0; i < value->count; i++)
            if (asks_for_something(term_member(term, value->keys[i])))
                return true;
        return false;
    }
    return term->overruled || value->kind == VALUE_NUMBER || term_holds(term);
}

static void report(const Term *term, Rendered *rendered)
{
    Unread unread = {term->unread_kind, term->input, term->key,       term_path(term),
                     term->value,       term->range, term->why_unused};
    if (!unread.reason)
        unread.reason = "the module does not use it with these settings";
    if (term->cause)
        name_causes(term->cause, &unread.causes);
    VEC_PUSH(term->arena, &rendered->unread, unread);
}

static bool any_part_marked(const Term *term)
{
    MAP_EACH(entry, &term->members) {
        const Term *part = entry->value;
        if (part->used || part->why_unused || any_part_marked(part))
            return true;
    }
    return false;
}

static bool any_part_used(const Term *term)
{
    MAP_EACH(entry, &term->members) {
        const Term *part = entry->value;
        if (part->used || any_part_used(part))
            return true;
    }
    return false;
}

static void collect_overruled(const Term *whole, Rendered *rendered)
{
    MAP_EACH(entry, &whole->members) {
        Term *part = entry->value;
        if (!part->overruled)
            collect_overruled(part, rendered);
        else if (part->given && asks_for_something(part))
            report(part, rendered);
    }
}

static void collect(Term *term, Rendered *rendered)
{
    if (!term->given)
        return;
    if (term->used && !term->overruled) {
        collect_overruled(term, rendered);
        return;
    }
    bool as_one = term->why_unused ? !any_part_used(term) : !any_part_marked(term);
    if (term->overruled || as_one) {
        if (asks_for_something(term))
            report(term, rendered);
        return;
    }
    for (size_t i = 0; i < term_count(term); i++) {
        Term *part = value_is_mapping(term->value) ? term_member(term, term->value->keys[i])
                                                   : term_item(term, i);
        if (term->why_unused)
            term_skip(part, term->cause, term->why_unused);
        collect(part, rendered);
    }
}

void unread_collect(Term *scope, Rendered *rendered)
{
    MAP_EACH(entry, &scope->members)
        collect(entry->value, rendered);
}
