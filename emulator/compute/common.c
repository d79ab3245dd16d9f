/*
 * common.c: names, links and lists, as all of Compute Engine has them.
 */
#include "emulator/compute/kind.h"

#include <string.h>

const char *compute_name(Call *call, const char *reference, const char *collection)
{
    const char *full = strstr(reference, "projects/");
    if (full)
        return text_copy(call->arena, full);
    if (strchr(reference, '/'))
        return call_format(call, "projects/%s/%s", call->project ? call->project : "-", reference);
    return call_format(call, "%s/%s", collection, reference);
}

const char *compute_link(Call *call, const char *name)
{
    return call_format(call, "https://www.googleapis.com/compute/v1/%s", name);
}

json_t *resource_missing(Call *call, const char *name)
{
    return call_fail(call, PROBLEM_NOT_FOUND, "The resource '%s' was not found", name);
}

bool resource_check_place(Call *call)
{
    Strings parts = text_split(call->arena, call->name, '/');
    bool zone = parts.count > 3 && text_equal(parts.items[2], "zones");
    bool region = parts.count > 3 && text_equal(parts.items[2], "regions");
    if ((zone && !zone_exists(call, parts.items[3])) ||
        (region && !region_zones(call, parts.items[3])))
        return call_refuse(call, "Invalid value for field '%s': '%s'. Unknown %s.",
                           zone ? "zone" : "region", parts.items[3], zone ? "zone" : "region");
    return true;
}

static bool has_value(const json_t *json, const char *path)
{
    const json_t *value = json_at(json, path);
    return value && !json_is_null(value) && (!json_is_array(value) || json_array_size(value));
}

bool check_needs_enable(Call *call, const json_t *json, const char *path, const char *enable)
{
    return !has_value(json, path) || !json_is_false(json_at(json, enable)) ||
           call_refuse(call,
                       "Invalid value for field 'resource.%s'. It can only be specified if %s is "
                       "true.",
                       path, enable);
}

bool check_needs_value(Call *call, const json_t *json, const char *path, const char *other,
                       const char *value)
{
    return !has_value(json, path) || text_equal(json_text_at(json, other), value) ||
           call_refuse(
               call, "Invalid value for field 'resource.%s'. It can only be specified if %s is %s.",
               path, other, value);
}

/* Understands one comparison: FIELD = VALUE, or FIELD eq PATTERN. */
json_t *resource_page(Call *call, const char *kind, const json_t *items)
{
    const char *filter = tree_text_or(call->query, "filter", "");
    for (const char *const *mark = WORDS("(", ")", "\"", "'"); *mark; mark++)
        filter = text_replace(call->arena, filter, *mark, "");
    const char *field = text_copy_n(call->arena, filter, strcspn(filter, " ="));
    const char *rest = text_trim(call->arena, filter + strlen(field));
    const char *pattern = text_after(rest, "eq ");
    const char *exact = text_after(rest, "=");
    json_t *chosen = json_new_array(call->arena);

    if (pattern ? !tree_text_matches(pattern, "^([-_/:|[:alnum:]]|[.][*+]?)+$")
                : *filter && (!exact || strchr(text_trim(call->arena, exact), ' ')))
        return call_fail(call, PROBLEM_INVALID, "The emulator does not understand the filter '%s'.",
                         filter);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *value = json_text_at(json_array_get(items, i), field);
        if (pattern ? tree_text_matches(value, call_format(call, "^(%s)$", pattern))
                    : !exact || text_equal(value, text_trim(call->arena, exact)))
            json_array_append(chosen, json_array_get(items, i));
    }
    json_t *page = call_page(call, "items", chosen);
    json_put_text(page, "kind", call_format(call, "compute#%sList", kind));
    return page;
}
