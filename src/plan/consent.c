#include "plan/consent.h"

#include "resource/compare.h"
#include "resource/kinds/node_pool_size.h"

static bool is_written(const Origin *origin)
{
    const Value *value = origin ? origin->value : NULL;
    bool emptied = value && (value_is_sequence(value) || value_is_mapping(value)) && !value->count;
    return origin && !origin->defaulted && !emptied;
}

static bool same_input(const Origin *a, const Origin *b)
{
    return a && b && a->input && text_equal(a->input, b->input) && text_equal(a->key, b->key);
}

static bool is_asked_for(const Difference *difference)
{
    return is_written(difference->origin) && !(difference->field->flags & FIELD_IMPLIED);
}

/* Whether the files used to set it, and not merely a default that starts to count now. */
static bool was_set(const Change *change, const Difference *difference)
{
    VEC_EACH(old, &change->doomed)
        if (strings_contain(&(*old)->fields, difference->path))
            return true;
    return difference->removed || difference->field->key ||
           change_recorded(change, difference->path);
}

/* A pool that follows its cluster is covered by what is said of the cluster. */
static bool follows_parent(const Change *change, const Difference *difference)
{
    for (size_t i = 0; change->parent && i < change->parent->differences.count; i++) {
        const Difference *outer = &change->parent->differences.items[i];
        if (outer->widens && (same_input(outer->origin, difference->origin) ||
                              (difference->removed && !is_written(difference->origin) &&
                               (difference->field->flags & FIELD_INHERITED))))
            return true;
    }
    return false;
}

static void report(Diags *diags, const Change *change, const char *path, Severity severity,
                   const char *rule, const char *summary, const char *detail)
{
    Change about = {.address = change->address, .written = change->written};
    Diag *diag = change_notice(diags->arena, &about, path, rule, summary, "%s", detail);
    diag->severity = severity;
    diag_add(diags, diag);
}

static void check_widening(Diags *diags, const Change *change, Severity severity)
{
    Arena *arena = diags->arena;
    Differences all = change_carried_out(arena, change);
    Strings names = {0};
    const char *first = NULL;
    VEC_EACH(difference, &all) {
        if (!difference->widens || is_asked_for(difference) || !was_set(change, difference) ||
            follows_parent(change, difference))
            continue;
        const char *path = difference->key ? difference->field->path : difference->path;
        const char *input = change_input(change, path);
        strings_add_once(arena, &names,
                         text_equal(input, path) ? path
                                                 : text_format(arena, "%s (%s)", input, path));
        first = first ? first : path;
    }
    const char *what = first ? strings_prose(arena, &names, "and")
                       : change->widens && change->action == ACTION_DELETE ? "it"
                                                                           : NULL;
    if (what)
        report(diags, change, first, severity, "widens-access", "A removed line widens access",
               text_format(arena,
                           "The change to %s lets more in, only because the files no longer set "
                           "%s. Put that back, or write out the value that you want. If it is "
                           "meant as it stands, apply with -ignore=widens-access.",
                           change->address, what));
}

/* The autoscaler's nodes are there because Pods need them. Any other size was a person's choice. */
static void check_shortfall(Diags *diags, const Change *change, Severity severity)
{
    Arena *arena = diags->arena;
    Strings names = {0};
    bool scaled = false;
    VEC_EACH(old, &change->predecessors) {
        VEC_PUSH(arena, &names, text_last_part(old->pool->id, '/'));
        scaled |= old->nodes > 0 && json_true_at(old->live, "autoscaling.enabled");
    }
    int64_t demand = node_pool_demand(change);
    report(diags, change, NULL, scaled ? severity : SEVERITY_WARNING, "fewer-nodes",
           "The successor has fewer nodes",
           text_format(arena,
                       "%s takes over %s from %s, but its settings let it start with %s. Pods that "
                       "do not fit will not run.%s",
                       change->address, nodes_text(arena, demand),
                       strings_prose(arena, &names, "and"),
                       nodes_text(arena, demand - change->shortfall),
                       scaled ? " Allow it more nodes or, if that is meant, apply with "
                                "-ignore=fewer-nodes."
                              : ""));
}

void plan_check_consent(Diags *diags, const Plan *plan, Severity severity)
{
    VEC_EACH(item, &plan->changes) {
        const Change *change = *item;
        if (change->owner != OWNER_GKEFORM || plan->options.destroy)
            continue;
        check_widening(diags, change, severity);
        if (change->shortfall)
            check_shortfall(diags, change, severity);
        if (change->objection && change->action != ACTION_NONE) {
            Diag objection = *change->objection;
            objection.severity = severity;
            diag_add(diags, &objection);
        }
        VEC_EACH(effect, &change->side_effects)
            if (effect->needs_consent)
                report(diags, change, NULL, severity, "affects-others",
                       "The update reaches beyond this plan",
                       text_format(diags->arena,
                                   "The change to %s also %s. If that is meant, apply with "
                                   "-ignore=affects-others.",
                                   change->address, effect->phrase));
    }
}
