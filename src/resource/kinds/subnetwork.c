/*
 * A subnetwork. Each PATCH carries one member and the current fingerprint.
 */
#include "base/cidr.h"
#include "resource/compare.h"
#include "resource/kinds.h"
#include "resource/kinds/compute.h"
#include "resource/same.h"

#define RANGES "secondaryIpRanges"

static bool made_by_gke(const char *name)
{
    return text_starts(name, "gke-");
}

static const Field fields[] = {
    {"", IMPACT_REPLACES},
    {"name", .flags = FIELD_CREATE_ONLY},
    {"region", .flags = FIELD_CREATE_ONLY},
    {"purpose", IMPACT_REPLACES, .flags = FIELD_STICKS, .absent = "\"PRIVATE\""},
    {"ipCidrRange", IMPACT_REPLACES, "/expandIpCidrRange"},
    {"privateIpGoogleAccess", IMPACT_IN_PLACE, "/setPrivateIpGoogleAccess"},
    {"privateIpv6GoogleAccess", IMPACT_IN_PLACE, "privateIpv6GoogleAccess", .flags = FIELD_STICKS},
    {"stackType", IMPACT_IN_PLACE, "stackType", .off = "\"IPV4_ONLY\"", .absent = "\"IPV4_ONLY\""},
    {"ipv6AccessType", IMPACT_IN_PLACE, "stackType", .flags = FIELD_STICKS},
    {"role", IMPACT_IN_PLACE, "role", .flags = FIELD_STICKS},
    {"logConfig", IMPACT_IN_PLACE, "logConfig", .flags = FIELD_STICKS},
    {"logConfig.enable", IMPACT_IN_PLACE, "logConfig"},
    {RANGES, IMPACT_IN_PLACE, RANGES, .foreign = made_by_gke, .key = "rangeName"},
    {0},
};

static void refine(Arena *arena, World *world, Change *change)
{
    Difference *range = differences_find(&change->differences, "ipCidrRange");
    Cidr before;
    Cidr after;
    (void)arena;
    (void)world;
    if (range && cidr_parse(json_string_value(range->before), &before) &&
        cidr_parse(json_string_value(range->after), &after) && cidr_contains(after, before))
        range->impact = IMPACT_IN_PLACE;
}

static Request build_patch(Arena *arena, const Step *step, const json_t *live)
{
    json_t *body = compute_members(arena, step->kind, &step->differences, live);
    const Difference *ranges = differences_find(&step->differences, RANGES);
    if (ranges)
        json_array_extend(json_at(body, RANGES), field_items(arena, ranges->field, ranges->after,
                                                             json_at(live, RANGES), true));
    json_put(body, "fingerprint", json_at(live, "fingerprint"));
    return call_to(arena, step->change->wanted, "PATCH", step->id, "", body);
}

static Step *patch(Arena *arena, Change *change, Differences differences)
{
    Step *step = step_update(arena, change, differences, (Request){API_COMPUTE, "PATCH"});
    step->build = build_patch;
    step->request = build_patch(arena, step, change->live);
    return step;
}

static Step *patch_ranges(Arena *arena, Change *change, Difference ranges, json_t *value)
{
    Differences one = {0};
    ranges.after = value;
    VEC_PUSH(arena, &one, ranges);
    return patch(arena, change, one);
}

static bool clashes(const json_t *range, const json_t *wanted)
{
    Cidr old;
    Cidr new;
    bool known = cidr_parse(json_text_at(range, "ipCidrRange"), &old);
    for (size_t i = 0; known && i < json_array_size(wanted); i++)
        if (cidr_parse(json_text_at(json_array_get(wanted, i), "ipCidrRange"), &new) &&
            cidr_overlap(old, new))
            return true;
    return json_find(wanted, "rangeName", json_text_at(range, "rangeName"));
}

/*
 * Ranges cannot be added and removed in one call. Those in the way of a new one go first; the
 * others only after whatever used them has.
 */
static void update_ranges(Arena *arena, Change *change, const Difference *ranges)
{
    json_t *kept = json_new_array(arena);
    json_t *all = ranges->after ? json_clone(arena, ranges->after) : json_new_array(arena);
    for (size_t i = 0; i < json_array_size(ranges->before); i++) {
        json_t *range = json_array_get(ranges->before, i);
        json_t *wanted = json_find(ranges->after, "rangeName", json_text_at(range, "rangeName"));
        if (wanted ? same_value(wanted, range, NULL) : !clashes(range, ranges->after))
            json_array_append(kept, range);
        if (!wanted && !clashes(range, ranges->after))
            json_array_append(all, range);
    }
    if (json_array_size(kept) < json_array_size(ranges->before))
        patch_ranges(arena, change, *ranges, kept)->key =
            text_format(arena, "%s: making room", change->id);
    if (json_array_size(all) > json_array_size(kept))
        patch_ranges(arena, change, *ranges, all)->key =
            text_format(arena, "%s: adding ranges", change->id);
    if (json_array_size(all) > json_array_size(ranges->after))
        patch_ranges(arena, change, *ranges, ranges->after)->phase = PHASE_CLEAN_UP;
}

static void update(Arena *arena, Change *change)
{
    Groups groups = groups_of(arena, change);
    VEC_EACH(group, &groups) {
        const char *call = group->field->update;
        if (text_equal(call, RANGES))
            update_ranges(arena, change, group->differences.items);
        else if (*call != '/')
            patch(arena, change, group->differences);
        else
            step_update(arena, change, group->differences,
                        call_to(arena, change->wanted, "POST", change->id, call,
                                compute_members(arena, change->kind, &group->differences, NULL)));
    }
}

const Kind subnetwork_kind = {
    .type = "google_compute_subnetwork",
    .noun = "subnetwork",
    .api = API_COMPUTE,
    .pattern = "projects/*/regions/*/subnetworks/*",
    .permission = "compute.subnetworks",
    .flags = KIND_GUARDED | KIND_HOLDS,
    .rank = RANK_FOUNDATION,
    .fields = fields,
    .refers = compute_refers,
    .refine = refine,
    .create = compute_create,
    .update = update,
    .destroy = destroy_by_id,
};
