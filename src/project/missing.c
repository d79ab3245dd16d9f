#include "project/missing.h"

#include "config/address.h"

static const char *why_unreadable(const Missing *missing, const char *address)
{
    for (size_t i = 0; missing->unreadable && i < missing->unreadable->entries.count; i++) {
        const MapEntry *entry = &missing->unreadable->entries.items[i];
        if (address_contains(entry->key, address))
            return text_format(missing->wanted->arena, "%s could not be read: %s", entry->key,
                               (const char *)entry->value);
    }
    return "Neither the files nor Terraform's state say what it is";
}

void missing_report(Missing *missing, const Unknown *unknown, Range range, const char *user)
{
    if (!unknown || unknown->cause != UNKNOWN_MISSING)
        return;
    Arena *arena = missing->wanted->arena;
    Diags *diags = &missing->wanted->diags;
    const char *address = unknown->address ? unknown->address : "a value";
    const char *variable = text_after(address, "var.");
    if (map_has(&missing->reported, address) || (missing->variables_only && !variable))
        return;
    map_put(arena, &missing->reported, address, address);
    if (variable)
        diag_error(diags, range, "missing-value", "A variable has no value",
                   "%s needs %s. Supply it in a -var-file, as TF_VAR_%s, or with:\n"
                   "  -var '%s=VALUE'",
                   user, address, variable, variable);
    else
        diag_error(diags, range, "missing-value", "A value is missing",
                   "%s needs %s. %s. Pass Terraform's state with -state FILE, or supply it with:\n"
                   "  -set '%s=\"VALUE\"'",
                   user, address, why_unreadable(missing, address),
                   text_replace(arena, address, "'", "'\\''"));
}

static bool is_targeted(const Strings *targets, const char *address)
{
    VEC_EACH(target, targets)
        if (address_contains(*target, address) || address_contains(address, *target))
            return true;
    return targets->count == 0;
}

static const char *input_of(Arena *arena, const char *address, const char *input)
{
    return input ? text_format(arena, "%s of %s", input, address) : address;
}

static bool is_ignored(const Resource *resource, const char *path)
{
    VEC_EACH(ignored, &resource->lifecycle.ignored)
        if (**ignored && field_within(path, *ignored))
            return true;
    return false;
}

/* An id is built from several inputs, so the one that holds this very unknown gets the blame. */
static const Setting *input_holding(const Bound *bound, const Origin *origin)
{
    const Setting *found = NULL;
    for (size_t i = 0; bound && origin->unknown->address && i < bound->input_count; i++) {
        const Setting *input = &bound->inputs[i];
        const Unknown *unknown = input->value->unknown;
        if (input->given && unknown && text_equal(unknown->address, origin->unknown->address) &&
            (!found || text_equal(input->name, origin->input)))
            found = input;
    }
    return found;
}

static void report_resource(Missing *missing, const Rendered *rendered, const Resource *resource)
{
    MAP_EACH(entry, &resource->origins) {
        const Origin *origin = entry->value;
        if (!origin->unknown || origin->left || is_ignored(resource, origin->path))
            continue;
        Range range = origin->range.source ? origin->range : resource->range;
        const Setting *input = input_holding(rendered->bound, origin);
        range = input ? input->range : range;
        const char *user = input_of(missing->wanted->arena, rendered->address,
                                    input ? input->name : origin->input);
        missing_report(missing, origin->unknown, range, user);
        if (origin->unknown->cause == UNKNOWN_PENDING && text_ends(origin->unknown->address, "()"))
            diag_error(&missing->wanted->diags, range, "unstable-value",
                       "A value is never the same",
                       "%s uses %s, whose result differs on every run, so no plan could ever be "
                       "empty. Use a fixed value or a variable.",
                       user, origin->unknown->address);
    }
}

/* `what` decides which objects there are. A plan cannot show those that this apply would decide. */
static void report_undecided(Missing *missing, const Unknown *unknown, Range range,
                             const char *what)
{
    missing_report(missing, unknown, range, what);
    if (unknown && unknown->cause == UNKNOWN_PENDING && !missing->variables_only)
        diag_error(&missing->wanted->diags, range, "missing-value", "A value comes too late",
                   "%s decides which objects there are, but is known only after an apply. First "
                   "apply what it needs with -target, or use a value that the files give.",
                   what);
}

static bool report_call(Missing *missing, const Call *call)
{
    if (call->presence == PRESENCE_UNKNOWN)
        report_undecided(missing, call->unknown, call->range,
                         input_of(missing->wanted->arena, call->address, "The count or for_each"));
    return call->presence == PRESENCE_UNKNOWN;
}

void missing_report_all(Missing *missing, const Strings *targets)
{
    const Wanted *wanted = missing->wanted;
    for (size_t i = 0; i < wanted->rendered.count; i++) {
        const Rendered *rendered = wanted->rendered.items[i];
        if (!is_targeted(targets, rendered->address) ||
            (i < wanted->call_count && report_call(missing, wanted->calls[i])) ||
            !rendered->managed)
            continue;
        VEC_EACH(resource, &rendered->resources)
            if (is_targeted(targets, (*resource)->address))
                report_resource(missing, rendered, *resource);
        Range range = rendered->resources.count ? rendered->resources.items[0]->range : NO_RANGE;
        report_undecided(missing, rendered->unlisted,
                         rendered->bound ? rendered->bound->range : range,
                         input_of(wanted->arena, rendered->address, rendered->unlisted_input));
    }
}
