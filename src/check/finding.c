#include "check/finding.h"

#include "check/unchecked.h"
#include "resource/lookup.h"

void finding_involves(Checker *checker, Diag *diag, const char *input)
{
    if (!diag || !input)
        return;
    diag_name_input(checker->diags, diag, input);
    const Argument *argument = checker->call ? call_argument(checker->call, input) : NULL;
    if (!argument || diag->inputs.count > 1)
        return;
    Range use = argument->range;
    Range place = diag->range;
    if (place.source != use.source || place.start < use.start || place.end > use.end)
        diag->use = use;
}

static bool already_live(const Checker *checker, const Fact *const *facts)
{
    bool any = false;
    for (; *facts; facts++) {
        const Fact *fact = *facts;
        if (!fact->resource)
            continue;
        Reading live = lookup_live(checker->arena, checker->subject->world, fact->resource);
        if (live.state != READ_PRESENT)
            return false;
        const json_t *has = json_at(live.body, fact->path);
        /* A pool's first size means nothing once it exists, and replies leave out false and 0. */
        if (!text_in(fact->path, WORDS("id", "initialNodeCount", "nodeCount",
                                       "nodePools.0.initialNodeCount")) &&
            (has ? !json_equal(has, fact->json) : fact->on))
            return false;
        any = true;
    }
    return any;
}

const Declaration *finding_placeholder(const Checker *checker, const Fact *fact)
{
    if (fact->text || (fact->json && !json_is_string(fact->json)))
        return NULL;
    Range range = fact_blame(checker, fact).range;
    const Module *root = config_root(checker->subject->config);
    for (size_t i = 0; i < root->declaration_count; i++) {
        const Declaration *variable = root->declarations[i];
        if (variable->kind == DECLARED_VARIABLE && variable->body->range.source == range.source &&
            variable->body->range.start <= range.start && range.end <= variable->body->range.end)
            return variable;
    }
    return NULL;
}

/* Where a finding about defaults alone stands: on the pool, else on the call. */
static Range home_of(const Checker *checker, const Fact *const *facts)
{
    if (facts[0]->resource)
        return facts[0]->resource->range;
    return checker->call ? checker->call->range : NO_RANGE;
}

PRINTF_LIKE(5, 0)
static Diag *report(Checker *checker, RuleId id, Severity severity, const Fact *const *facts,
                    const char *format, va_list arguments)
{
    const Rule *rule = &rules[id];
    VEC(Blame) blames = {0};
    Blame place = {.range = home_of(checker, facts)};
    bool sensitive = facts_sensitive(checker, facts);
    /* A blank default waits for -var, which a plan would be given. */
    const Declaration *placeholder =
        checker->subject->planning ? NULL : finding_placeholder(checker, facts[0]);
    if (placeholder) {
        unchecked_add_unknown(checker, fact_blame(checker, facts[0]).input,
                              &(Unknown){UNKNOWN_MISSING, placeholder->address});
        return NULL;
    }
    for (const Fact *const *fact = facts; *fact; fact++) {
        Blame blame = fact_blame(checker, *fact);
        if (blame.unknown)
            return NULL;

        place = !place.given && blame.given && blame.range.source ? blame : place;
        VEC_PUSH(checker->arena, &blames, blame);
    }
    Buf detail = {.arena = checker->arena};
    if (sensitive)
        buf_printf(&detail, "%s The value is sensitive, so it is not shown.", rule->about);
    else
        buf_vprintf(&detail, format, arguments);
    if (severity == SEVERITY_ERROR && already_live(checker, facts)) {
        severity = SEVERITY_WARNING;
        buf_add(&detail, " What is live has these values already, so this stops nothing now.");
    }
    Diag *diag = (severity == SEVERITY_ERROR ? diag_error : diag_warning)(
        checker->diags, place.range, rule->name, rule->summary, "%s", buf_text(&detail));
    diag->address = checker->rendered->address;
    diag->ignorable = true;
    diag->secret = sensitive;
    finding_involves(checker, diag, place.input);
    VEC_EACH(blame, &blames) {
        diag_name_input(checker->diags, diag, blame->input);
        diag_name_input(checker->diags, diag, blame->key);
    }
    return diag;
}

Diag *finding(Checker *checker, RuleId rule, const Fact *const *facts, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Severity severity = rules[rule].level == LEVEL_WARNING ? SEVERITY_WARNING : SEVERITY_ERROR;
    Diag *diag = report(checker, rule, severity, facts, format, arguments);
    va_end(arguments);
    return diag;
}

Diag *finding_graded(Checker *checker, RuleId rule, Severity severity, const Fact *const *facts,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = report(checker, rule, severity, facts, format, arguments);
    va_end(arguments);
    return diag;
}

Diag *finding_at(Checker *checker, RuleId rule, Range range, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Diag *diag = diag_vreport(checker->diags, SEVERITY_WARNING, range, rules[rule].name,
                              rules[rule].summary, format, arguments);
    va_end(arguments);
    diag->address = checker->rendered->address;
    diag->ignorable = true;
    return diag;
}
