#include <stdlib.h>

#include "resource/compare.h"
#include "resource/direction.h"
#include "resource/kinds.h"
#include "resource/kinds/compute.h"
#include "resource/merge_patch.h"
#include "resource/same.h"

/* A bare address means the same as its /32. */
static json_t *with_prefixes(Arena *arena, const json_t *ranges)
{
    Strings list = json_strings_at(arena, ranges, "");
    VEC_EACH(range, &list)
        if (!text_contains(*range, "/") && !text_contains(*range, ":"))
            *range = text_format(arena, "%s/32", *range);
    return json_new_strings(arena, &list);
}

static bool same_ranges(const json_t *wanted, const json_t *live)
{
    SCRATCH_ARENA(scratch);
    return same_value(with_prefixes(scratch, wanted), with_prefixes(scratch, live), NULL);
}

static const Field fields[] = {
    {"", IMPACT_IN_PLACE},
    {"name", .flags = FIELD_CREATE_ONLY},
    {"network", IMPACT_REPLACES},
    {"direction", IMPACT_REPLACES, .absent = "\"INGRESS\""},
    {"priority", IMPACT_IN_PLACE, .off = "1000"},
    {"allowed", IMPACT_IN_PLACE, .flags = FIELD_OFF_IF_UNSET, .exact = WORDS("ports")},
    {"denied", IMPACT_IN_PLACE, .flags = FIELD_OFF_IF_UNSET, .exact = WORDS("ports")},
    {"sourceRanges", IMPACT_IN_PLACE, .same = same_ranges},
    {"destinationRanges", IMPACT_IN_PLACE, .same = same_ranges},
    {"disabled", IMPACT_IN_PLACE, .flags = FIELD_OFF_IF_UNSET},
    {0},
};

static const Dependent dependents[] = {{"logConfig.metadata", "logConfig.enable"}, {0}};

/* Whether some entry of `list` takes that protocol on all of `ports`: "80", "80-90" or NULL for
 * any. */
static bool takes(const json_t *list, const char *protocol, const char *ports)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        const json_t *own = json_at(entry, "ports");
        if (!text_in(json_text_at(entry, "IPProtocol"), WORDS("all", protocol)))
            continue;
        if (!json_array_size(own))
            return true;
        for (size_t j = 0; ports && j < json_array_size(own); j++) {
            const char *range = json_string_value(json_array_get(own, j));
            if (range && strtol(range, NULL, 10) <= strtol(ports, NULL, 10) &&
                strtol(text_last_part(range, '-'), NULL, 10) >=
                    strtol(text_last_part(ports, '-'), NULL, 10))
                return true;
        }
    }
    return false;
}

static bool gains_ports(const json_t *before, const json_t *after)
{
    for (size_t i = 0; i < json_array_size(after); i++) {
        const json_t *ports = json_at(json_array_get(after, i), "ports");
        const char *protocol = json_text_at(json_array_get(after, i), "IPProtocol");
        for (size_t j = 0; j == 0 || j < json_array_size(ports); j++)
            if (!takes(before, protocol, json_string_value(json_array_get(ports, j))))
                return true;
    }
    return false;
}

/* Whether going from one rule to the other, the member at `path` makes it match more traffic. */
static bool matches_more(Arena *arena, const char *path, const json_t *from, const json_t *to)
{
    const json_t *before = json_at(from, path);
    const json_t *after = json_at(to, path);
    bool egress = text_equal(json_text_at(from, "direction"), "EGRESS");
    bool empty_is_all = text_starts(path, "target") || text_equal(path, "destinationRanges") ||
                        (egress && text_equal(path, "sourceRanges"));
    if (empty_is_all && (json_is_zero(before) || json_is_zero(after)))
        return json_is_zero(after) && !json_find(before, "", "0.0.0.0/0");
    if (text_ends(path, "Ranges"))
        return gains_addresses(with_prefixes(arena, before), with_prefixes(arena, after));
    if (text_in(path, WORDS("allowed", "denied")))
        return gains_ports(before, after);
    if (text_equal(path, "priority"))
        return json_int_at(after, "") < json_int_at(before, "");
    return text_equal(path, "disabled") ? turns_off(before, after) : gains_item(before, after);
}

/* To match more is to open up in a rule that allows, and to cut off in one that denies. */
static void set_directions(Arena *arena, Change *change)
{
    static const Effect cut = CUTS_CONNECTIONS(NULL);
    const json_t *after =
        differences_apply(arena, change->kind, &change->differences, change->live);
    bool allows = !json_is_zero(json_at(change->live, "allowed"));
    VEC_EACH(difference, &change->differences) {
        if (difference->pending) { /* it may turn out either way */
            difference_raise(difference, cut.impact, cut.phrase);
            continue;
        }
        bool more = matches_more(arena, difference->path, change->live, after);
        bool less = matches_more(arena, difference->path, after, change->live);
        difference->widens |= allows ? more : less;
        if (allows ? less : more)
            difference_raise(difference, cut.impact, cut.phrase);
    }
}

/* A rule that allows cannot become one that denies. */
static void refine(Arena *arena, World *world, Change *change)
{
    Difference *allowed = differences_find(&change->differences, "allowed");
    if (allowed && !allowed->pending &&
        json_is_zero(allowed->before) != json_is_zero(allowed->after))
        allowed->impact = IMPACT_REPLACES;
    merge_patch_refine(arena, world, change);
    set_directions(arena, change);
}

static bool widens(const Change *change)
{
    const json_t *rule = change->wanted ? change->wanted->body : change->outgoing;
    return !json_true_at(rule, "disabled") &&
           ((change->action == ACTION_CREATE && !json_is_zero(json_at(rule, "allowed"))) ||
            (change->action == ACTION_DELETE && !json_is_zero(json_at(rule, "denied"))));
}

static const BlockRow traffic_rows[] = {
    {"ports", "ports", .use = BLOCK_STRINGS},
    {"protocol", "IPProtocol", .required = true, .lower = true},
    {0},
};

static const BlockRow arguments[] = {
    BLOCK_NAME,
    BLOCK_PROJECT,
    BLOCK_TAGS,
    {"allow", "allowed", .use = BLOCK_MANY, .rows = traffic_rows},
    {"deny", "denied", .use = BLOCK_MANY, .rows = traffic_rows},
    {"description", "description"},
    {"destination_ranges", "destinationRanges", .use = BLOCK_STRINGS},
    {"direction", "direction"},
    {"disabled", "disabled", AS_BOOL},
    {"enable_logging", "logConfig", .use = BLOCK_READ},
    {"log_config", "logConfig", .use = BLOCK_ONE,
     BLOCK_ROWS({"metadata", "metadata", .required = true})},
    {"network", "network", .links = "networks", .required = true},
    {"priority", "priority", AS_INT, .fallback = "1000"},
    {"source_ranges", "sourceRanges", .use = BLOCK_STRINGS},
    {"source_service_accounts", "sourceServiceAccounts", .use = BLOCK_STRINGS},
    {"source_tags", "sourceTags", .use = BLOCK_STRINGS},
    {"target_service_accounts", "targetServiceAccounts", .use = BLOCK_STRINGS},
    {"target_tags", "targetTags", .use = BLOCK_STRINGS},
    {0},
};

#define PATTERN "projects/{project}/global/firewalls/{name}"

const Kind firewall_kind = {
    .type = "google_compute_firewall",
    .noun = "firewall rule",
    .api = API_COMPUTE,
    .pattern = PATTERN,
    .arguments = arguments,
    .derived = WORDS(COMPUTE_DERIVED(PATTERN)),
    .computed = WORDS("creation_timestamp", "creationTimestamp"),
    .permission = "compute.firewalls",
    .rank = RANK_ATTACHMENT,
    .fields = fields,
    .dependents = dependents,
    .refers = compute_refers,
    .refine = refine,
    .widens = widens,
    .create = compute_create,
    .update = compute_patch,
    .destroy = destroy_by_id,
};
