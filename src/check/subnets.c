#include "check/subnets.h"

#include "check/locations.h"
#include "resource/kinds.h"
#include "resource/lookup.h"

/* Findings quote what is read here, so a sensitive value counts as unknown. */
static const char *plain_text(const Value *value)
{
    return value && !value->sensitive && value->length ? value->text : NULL;
}

static const char *bare_name(const char *link)
{
    return link ? text_last_part(link, '/') : NULL;
}

static SubnetRange range_of(const char *name, const char *cidr)
{
    SubnetRange range = {name};
    range.sized = cidr_parse(cidr, &range.cidr);
    return range;
}

static bool ignores_ranges(const ConfigResource *resource)
{
    if (!resource->own)
        return false;
    ConfigLifecycle lifecycle = config_resource_lifecycle(resource);
    bool ignores = lifecycle.ignore_all;
    for (size_t i = 0; i < lifecycle.ignore_count; i++)
        ignores |= text_starts(lifecycle.ignore_changes[i], "secondary_ip_range");
    return ignores;
}

static Subnet *declared(Arena *arena, const ConfigResource *resource)
{
    const Value *value = config_resource_value(resource);
    const Value *primary = value_get(value, "ip_cidr_range");
    const Value *ranges = value_get(value, "secondary_ip_range");
    Subnet *subnet = ARENA_NEW(arena, Subnet);
    *subnet = (Subnet){.name = plain_text(value_get(value, "name")),
                       .project = plain_text(value_get(value, "project")),
                       .region = bare_name(plain_text(value_get(value, "region"))),
                       .network = bare_name(plain_text(value_get(value, "network"))),
                       .place = range_place(arena, resource->range),
                       .primary = range_of(NULL, plain_text(primary)),
                       .certain = resource->presence == PRESENCE_CERTAIN,
                       .complete = !ignores_ranges(resource),
                       .unknown = primary ? primary->unknown : NULL};
    if (ranges && (ranges->kind == VALUE_UNKNOWN || ranges->sensitive)) {
        subnet->complete = false;
        subnet->unknown = unknown_stronger(subnet->unknown, ranges->unknown);
        return subnet;
    }
    for (size_t i = 0; ranges && i < ranges->count; i++) {
        const Value *item = ranges->items[i];
        const Value *name = value_attribute(arena, item, "range_name");
        const Value *cidr = value_attribute(arena, item, "ip_cidr_range");
        SubnetRange range = range_of(plain_text(name), plain_text(cidr));
        subnet->complete &= range.name != NULL;
        if (!range.name || !range.sized)
            subnet->unknown = unknown_stronger(subnet->unknown, item->unknown);
        VEC_PUSH(arena, &subnet->secondary, range);
    }
    return subnet;
}

static const Subnet *live(const Checker *checker, const Subnet *sought)
{
    Arena *arena = checker->arena;
    if (!sought->project || !sought->region)
        return NULL;
    const char *id = text_format(arena, "projects/%s/regions/%s/subnetworks/%s", sought->project,
                                 sought->region, sought->name);
    Reading reading = lookup_object(arena, checker->subject->world, &subnetwork_kind, id);
    if (reading.state != READ_PRESENT)
        return NULL;
    Subnet *subnet = arena_copy(arena, sought, sizeof *sought);
    subnet->network = bare_name(json_text_at(reading.body, "network"));
    subnet->place = "live";
    subnet->primary = range_of(NULL, json_text_at(reading.body, "ipCidrRange"));
    subnet->complete = true;
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach(json_at(reading.body, "secondaryIpRanges"), index, item)
        VEC_PUSH(arena, &subnet->secondary,
                 range_of(json_text_at(item, "rangeName"), json_text_at(item, "ipCidrRange")));
    return subnet;
}

/* A subnetwork as the call names it, by a bare name or a link. */
static Subnet sought_by(const Checker *checker, const char *link)
{
    Arena *arena = checker->arena;
    const Fact *host = fact_input(checker, "network_project_id");
    const char *project = host->text || fact_blame(checker, host).unknown
                              ? host->text
                              : fact_input(checker, "project_id")->text;
    return (Subnet){.name = bare_name(link),
                    .project = text_contains(link, "projects/") ? id_part(arena, link, "projects")
                                                                : project,
                    .region = location_region(arena, location_fact(checker)->text),
                    .network = bare_name(fact_input(checker, "network")->text)};
}

static bool may_be_equal(const char *a, const char *b)
{
    return !a || !b || text_equal(a, b);
}

SubnetList subnets_declared(Arena *arena, Evaluation *evaluation)
{
    SubnetList list = {0};
    size_t count = 0;
    const ConfigResource *const *resources =
        evaluation_resources(evaluation, subnetwork_kind.type, &count);
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, &list, declared(arena, resources[i]));
    return list;
}

/* Subnetworks of one name in several projects are told apart by their network. */
static const Subnet *only_match(const SubnetList *candidates, const Subnet *sought)
{
    const Subnet *match = NULL;
    VEC_EACH(each, candidates) {
        if (candidates->count > 1 && !may_be_equal((*each)->network, sought->network))
            continue;
        if (match)
            return NULL;
        match = *each;
    }
    return match && match->certain && match->name && sought->name ? match : NULL;
}

static Subnets find(const Checker *checker, const char *link)
{
    Arena *arena = checker->arena;
    Subnet sought = sought_by(checker, link);
    const Subnet *namesake = NULL;
    Subnets found = {.project = sought.project};
    SubnetList candidates = {0}; /* those that could be it, if all were known */
    VEC_EACH(each, &checker->subnets) {
        const Subnet *subnet = *each;
        bool same_network = sought.network && text_equal(subnet->network, sought.network);
        bool same_project = may_be_equal(subnet->project, sought.project);
        if (same_project && may_be_equal(subnet->name, sought.name) &&
            may_be_equal(subnet->region, sought.region)) {
            VEC_PUSH(arena, &candidates, subnet);
        } else if (subnet->certain && same_network) {
            if (same_project)
                VEC_PUSH(arena, &found.neighbours, subnet);
            if (sought.name && text_equal(subnet->name, sought.name) && (same_project || !namesake))
                namesake = subnet;
        }
    }
    if (candidates.count)
        found.own = only_match(&candidates, &sought);
    else if (sought.name)
        found.own = live(checker, &sought);
    found.elsewhere = candidates.count || found.own ? NULL : namesake;
    return found;
}

Subnets subnets_find(const Checker *checker)
{
    Subnets found = find(checker, fact_input(checker, "subnetwork")->text);
    const Fact *list = fact_cluster(checker, ADDITIONAL_SUBNETS);
    FactList entries = fact_items(checker, list);
    VEC_EACH(entry, &entries)
        VEC_PUSH(checker->arena, &found.additional,
                 find(checker, fact_member(checker, *entry, "subnetwork")->text).own);
    if (fact_blame(checker, list).unknown)
        VEC_PUSH(checker->arena, &found.additional, NULL);
    return found;
}

const Subnet *subnets_holding(const Subnets *subnets, const char *name)
{
    if (subnet_range(subnets->own, name))
        return subnets->own;
    VEC_EACH(subnet, &subnets->additional)
        if (!*subnet || !(*subnet)->complete || subnet_range(*subnet, name))
            return *subnet;
    return subnets->own;
}

Severity subnets_certainty(const Subnets *subnets, const Subnet *subnet)
{
    return subnets->project && subnet->project ? SEVERITY_ERROR : SEVERITY_WARNING;
}

const SubnetRange *subnet_range(const Subnet *subnet, const char *name)
{
    if (subnet && name)
        VEC_EACH(range, &subnet->secondary)
            if (text_equal(range->name, name))
                return range;
    return NULL;
}
