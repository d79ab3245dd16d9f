#include "resource/compare.h"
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
    {"allowed", IMPACT_IN_PLACE, .flags = FIELD_ENFORCED, .exact = WORDS("ports")},
    {"denied", IMPACT_IN_PLACE, .flags = FIELD_ENFORCED, .exact = WORDS("ports")},
    {"sourceRanges", IMPACT_IN_PLACE, .same = same_ranges},
    {"destinationRanges", IMPACT_IN_PLACE, .same = same_ranges},
    {"disabled", IMPACT_IN_PLACE, .flags = FIELD_ENFORCED},
    {0},
};

static const Dependent dependents[] = {{"logConfig.metadata", "logConfig.enable"}, {0}};

/* A rule that allows cannot become one that denies. */
static void refine(Arena *arena, World *world, Change *change)
{
    Difference *allowed = differences_find(&change->differences, "allowed");
    if (allowed && !allowed->pending &&
        json_is_zero(allowed->before) != json_is_zero(allowed->after))
        allowed->impact = IMPACT_REPLACES;
    merge_patch_refine(arena, world, change);
}

const Kind firewall_kind = {
    .type = "google_compute_firewall",
    .noun = "firewall rule",
    .api = API_COMPUTE,
    .pattern = "projects/*/global/firewalls/*",
    .permission = "compute.firewalls",
    .rank = RANK_ATTACHMENT,
    .fields = fields,
    .dependents = dependents,
    .refers = compute_refers,
    .refine = refine,
    .create = compute_create,
    .update = compute_patch,
    .destroy = destroy_by_id,
};
