#include "cli/missing.h"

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

static void report_resource(Missing *missing, const Rendered *rendered, const Resource *resource)
{
    MAP_EACH(entry, &resource->origins) {
        const Origin *origin = entry->value;
        if (!origin->unknown || origin->left || is_ignored(resource, origin->path))
            continue;
        Range range = origin->range.source ? origin->range : resource->range;
        const char *user = input_of(missing->wanted->arena, rendered->address, origin->input);
        missing_report(missing, origin->unknown, range, user);
        if (origin->unknown->cause == UNKNOWN_PENDING && text_ends(origin->unknown->address, "()"))
            diag_error(&missing->wanted->diags, range, "unstable-value",
                       "A value is never the same",
                       "%s uses %s, whose result differs on every run, so no plan could ever be "
                       "empty. Use a fixed value or a variable.",
                       user, origin->unknown->address);
    }
}

void missing_report_all(Missing *missing, const Strings *targets)
{
    const Wanted *wanted = missing->wanted;
    for (size_t i = 0; i < wanted->call_count; i++) {
        const Call *call = wanted->calls[i];
        if (call->presence == PRESENCE_UNKNOWN && is_targeted(targets, call->address))
            missing_report(missing, call->unknown, call->range,
                           input_of(wanted->arena, call->address, "The count or for_each"));
    }
    VEC_EACH(each, &wanted->rendered) {
        const Rendered *rendered = *each;
        if (!rendered->managed || !is_targeted(targets, rendered->address))
            continue;
        VEC_EACH(resource, &rendered->resources)
            if (is_targeted(targets, (*resource)->address))
                report_resource(missing, rendered, *resource);
        missing_report(missing, rendered->unlisted,
                       rendered->bound ? rendered->bound->range : NO_RANGE,
                       input_of(wanted->arena, rendered->address, rendered->unlisted_input));
    }
}
