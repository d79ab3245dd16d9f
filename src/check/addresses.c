/*
 * addresses.c: the ranges that a cluster names: their form, existence, size and overlap.
 */
#include "base/suggest.h"
#include "check/capacity.h"
#include "check/finding.h"
#include "check/locations.h"
#include "check/shape.h"
#include "check/unchecked.h"

#define POLICY "ipAllocationPolicy."

enum {
    CONTROL_PLANE_PREFIX = 28,
    LARGEST_SERVICES = 16,
    SMALLEST_SERVICES = 28,
    SMALLEST_POOL = 24
};

static const Cidr docker_bridge = {0xAC110000, 16};

/* A range that the cluster takes addresses from. */
typedef struct Used {
    const Fact *input;
    const char *title;
    Cidr cidr;
    const SubnetRange *range; /* NULL for the control plane's */
} Used;

typedef VEC(Used) UsedList;

static bool check_name_form(Checker *checker, const Fact *name)
{
    const char *problem =
        name->text ? shape_name(checker->arena, name->text, LONGEST_COMPUTE_NAME) : NULL;
    if (problem)
        finding(checker, RULE_INVALID_NAME, FACTS(name),
                "%s, and nothing can have that name: it %s.", fact_clause(checker, name), problem);
    return !problem;
}

/* The classic variants build a path around the name; the others pass on what they get. */
static bool check_bare_name(Checker *checker, const char *input)
{
    const Fact *name = fact_input(checker, input);
    if (!name->setting || !fact_input(checker, "ip_range_pods")->setting)
        return true;
    const Value *value = name->setting->value;
    const char *text = value->kind == VALUE_UNKNOWN ? value->refinement->prefix : name->text;
    if (!text_contains(text, "/"))
        return check_name_form(checker, name);
    /* The fault lies in what the call asks for, not where the network's name is written. */
    Setting setting = *name->setting;
    const Argument *argument = call_argument(checker->call, input);
    setting.range = argument ? argument->range : setting.range;
    Fact known = {.setting = &setting, .path = input, .json = json_new_text(checker->arena, text)};
    finding(checker, RULE_NAME_NOT_LINK, FACTS(&known),
            "%s takes a bare name, which the module puts into a path, and this value has a slash. "
            "Pass the .name attribute, not .id or .self_link; for a Shared VPC, also set "
            "network_project_id.",
            input);
    return false;
}

static void check_range_name(Checker *checker, const Fact *name, const Subnet *subnet,
                             const char *purpose, UsedList *used)
{
    Arena *arena = checker->arena;
    const SubnetRange *range = subnet_range(subnet, name->text);
    if (text_contains(name->text, "/")) {
        finding(checker, RULE_NAME_NOT_LINK, FACTS(name),
                "%s takes the name of a secondary range, and %s cannot be one. Add the block to "
                "the subnetwork as a secondary range, and give its name here.",
                fact_name(checker, name), fact_value(checker, name));
    } else if (!check_name_form(checker, name)) {
        return;
    } else if (range && range->sized) {
        const char *title = text_format(arena, "%s range %s", purpose, fact_value(checker, name));
        VEC_PUSH(arena, used, (Used){name, title, range->cidr, range});
    } else if (name->text && !range && subnet && subnet->complete) {
        Strings names = {0};
        VEC_EACH(each, &subnet->secondary)
            VEC_PUSH(arena, &names, each->name);
        finding(checker, RULE_RANGE_NOT_FOUND, FACTS(name),
                "The subnetwork \"%s\" (%s) has no secondary range %s. It has %s.%s", subnet->name,
                subnet->place, fact_value(checker, name),
                names.count ? strings_prose(arena, &names, "and") : "none",
                suggest_sentence(arena, name->text, &names));
    }
}

static void check_size(Checker *checker, const Used *used)
{
    const char *path = used->input->path;
    int prefix = used->cidr.prefix;
    bool services = text_equal(path, POLICY "servicesSecondaryRangeName");
    if (services && (prefix < LARGEST_SERVICES || prefix > SMALLEST_SERVICES))
        finding(checker, RULE_RANGE_SIZE, FACTS(used->input),
                "The %s is a /%d. GKE takes a /%d to a /%d.", used->title, prefix, LARGEST_SERVICES,
                SMALLEST_SERVICES);
    if (text_equal(path, "networkConfig.podRange") && prefix > SMALLEST_POOL)
        finding(checker, RULE_RANGE_SIZE, FACTS(used->input),
                "The %s is a /%d. A pool's own range must be a /%d or larger.", used->title, prefix,
                SMALLEST_POOL);
    if (cidr_overlap(used->cidr, docker_bridge))
        finding(checker, RULE_DOCKER_BRIDGE_RANGE, FACTS(used->input),
                "The %s (%s) overlaps 172.17.0.0/16, which Docker's bridge uses. Containers that "
                "run Docker cannot reach those addresses; prefer another range.",
                used->title, cidr_text(checker->arena, used->cidr));
}

static void check_additional_subnets(Checker *checker, const Subnets *subnets, UsedList *used)
{
    FactList entries = fact_items(checker, fact_cluster(checker, ADDITIONAL_SUBNETS));
    for (size_t i = 0; i < entries.count; i++) {
        FactList names =
            fact_items(checker, fact_member(checker, entries.items[i], "podIpv4RangeNames"));
        VEC_EACH(name, &names)
            check_range_name(checker, *name, subnets->additional.items[i], "Pod", used);
    }
}

static void check_secondary_ranges(Checker *checker, const Subnets *subnets, UsedList *used)
{
    const Fact *services = fact_cluster(checker, POLICY "servicesSecondaryRangeName");
    FactList pods =
        fact_matches(checker, checker->cluster, POLICY "additionalPodRangesConfig.podRangeNames.*");
    VEC_PUSH(checker->arena, &pods, fact_cluster(checker, POLICY "clusterSecondaryRangeName"));
    VEC_EACH(pool, &checker->pools)
        VEC_PUSH(checker->arena, &pods, fact_field(checker, *pool, "networkConfig.podRange"));
    VEC_EACH(name, &pods) {
        bool of_pool = (*name)->resource != checker->cluster;
        check_range_name(checker, *name,
                         of_pool ? subnets_holding(subnets, (*name)->text) : subnets->own, "Pod",
                         used);
        if (services->text && text_equal((*name)->text, services->text))
            finding(checker, RULE_RANGE_REUSED, FACTS(services, *name),
                    "%s and %s both name %s. Give Services a range of their own, or leave "
                    "ip_range_services out and GKE provides one.",
                    fact_name(checker, services), fact_name(checker, *name),
                    fact_value(checker, services));
    }
    check_range_name(checker, services, subnets->own, "Service", used);
    check_additional_subnets(checker, subnets, used);
}

static void check_control_plane(Checker *checker, UsedList *used)
{
    const Fact *block = fact_cluster(checker, "privateClusterConfig.masterIpv4CidrBlock");
    Cidr cidr;
    if (!block->text)
        return;
    bool parsed = cidr_parse(block->text, &cidr);
    if (parsed && cidr.prefix == CONTROL_PLANE_PREFIX && cidr.address == cidr_first(cidr)) {
        const char *title = fact_blame(checker, block).given ? "control plane range"
                                                             : "default control plane range";
        VEC_PUSH(checker->arena, used, (Used){block, title, cidr});
        return;
    }
    Cidr example = {parsed ? cidr.address & ~15U : 0xAC100000, CONTROL_PLANE_PREFIX};
    finding(checker, RULE_CONTROL_PLANE_RANGE, FACTS(block),
            "%s, but it must be a /28 block such as \"%s\". It can also be left out.",
            fact_clause(checker, block), cidr_text(checker->arena, example));
}

static const Used *use_of(const UsedList *used, const SubnetRange *range)
{
    VEC_EACH(each, used)
        if (each->range == range)
            return each;
    return NULL;
}

static void check_overlap(Checker *checker, const UsedList *all, const Used *used,
                          const Subnet *subnet, const SubnetRange *other, Severity severity)
{
    Arena *arena = checker->arena;
    const Used *also = use_of(all, other);
    if (other == used->range || !other->sized || !cidr_overlap(used->cidr, other->cidr) ||
        (also && also < used))
        return;
    const char *what = other == &subnet->primary ? "primary range" : "secondary range";
    finding_graded(checker, RULE_ADDRESS_OVERLAP, severity,
                   FACTS(used->input, also ? also->input : NULL),
                   "The %s (%s) overlaps %s, a %s of the subnetwork \"%s\" (%s). Move one of them.",
                   used->title, cidr_text(arena, used->cidr), cidr_text(arena, other->cidr), what,
                   subnet->name ? subnet->name : "?", subnet->place);
}

static void check_overlaps(Checker *checker, const UsedList *used, const Subnet *subnet,
                           Severity severity)
{
    VEC_EACH(each, used) {
        check_overlap(checker, used, each, subnet, &subnet->primary, severity);
        VEC_EACH(range, &subnet->secondary)
            check_overlap(checker, used, each, subnet, range, severity);
    }
}

/* Each control plane in a network needs a range of its own. */
static void check_other_control_planes(Checker *checker, const Used *used)
{
    const CheckSubject *subject = checker->subject;
    const Fact *network = fact_cluster(checker, "network");
    for (size_t i = 0; network->text && subject->calls[i] != checker->call; i++) {
        const Resource *other = rendered_cluster(subject->rendered[i]);
        Cidr cidr;
        if (other && subject->calls[i]->presence == PRESENCE_CERTAIN &&
            checker->call->presence == PRESENCE_CERTAIN &&
            text_equal(json_text_at(other->body, "network"), network->text) &&
            cidr_parse(json_text_at(other->body, used->input->path), &cidr) &&
            cidr_overlap(cidr, used->cidr)) {
            finding(checker, RULE_ADDRESS_OVERLAP, FACTS(used->input),
                    "The %s (%s) is also that of %s, in the same network. Give each its own.",
                    used->title, cidr_text(checker->arena, used->cidr), other->call);
            return;
        }
    }
}

/* Projects often repeat each other's names, so only a reference shows that this one was meant. */
static void check_host_project(Checker *checker, const Subnet *foreign)
{
    const Fact *host = fact_input(checker, "network_project_id");
    const Fact *name = fact_input(checker, "subnetwork");
    const Argument *argument = call_argument(checker->call, "subnetwork");
    const Expr *expr = argument && argument->syntax ? expr_unwrap(argument->syntax->expr) : NULL;
    if (host->setting && expr && expr->kind == EXPR_REFERENCE &&
        text_in(expr->name, WORDS("google_compute_subnetwork", "module")))
        finding(
            checker, RULE_SUBNETWORK_MISMATCH,
            FACTS(host, fact_input(checker, "project_id"), name, fact_input(checker, "network")),
            "The subnetwork %s (%s) is in another project than the one where the module looks "
            "for it. For a Shared VPC, set network_project_id = \"%s\".",
            fact_value(checker, name), foreign->place, foreign->project);
    else
        unchecked_add(checker, "subnetwork", "the files do not describe its ranges",
                      "gkeform plan");
}

static void check_placement(Checker *checker, const Subnets *subnets)
{
    const Fact *name = fact_input(checker, "subnetwork");
    const Fact *network = fact_input(checker, "network");
    const Subnet *own = subnets->own;

    if (subnets->elsewhere && subnets->project && subnets->elsewhere->project &&
        !text_equal(subnets->elsewhere->project, subnets->project))
        check_host_project(checker, subnets->elsewhere);
    else if (subnets->elsewhere)
        finding_graded(checker, RULE_SUBNETWORK_MISMATCH,
                       subnets_certainty(subnets, subnets->elsewhere),
                       FACTS(name, location_fact(checker)),
                       "The subnetwork %s (%s) is in %s, and the cluster is in %s. They must be in "
                       "the same region.",
                       fact_value(checker, name), subnets->elsewhere->place,
                       subnets->elsewhere->region, location_fact(checker)->text);
    else if (own && own->network && network->text &&
             !text_equal(own->network, text_last_part(network->text, '/')))
        finding_graded(checker, RULE_SUBNETWORK_MISMATCH, subnets_certainty(subnets, own),
                       FACTS(network, name),
                       "%s, but the subnetwork \"%s\" (%s) belongs to \"%s\". Name that network.",
                       fact_clause(checker, network), own->name, own->place, own->network);
    else if (own)
        unchecked_add_unknown(checker, "subnetwork", own->unknown);
    else if (name->text)
        unchecked_add(checker, "subnetwork", "the files do not describe its ranges",
                      "gkeform plan");
}

void check_addresses(Checker *checker)
{
    if (!checker->cluster)
        return;
    bool named = check_bare_name(checker, "network");
    named &= check_bare_name(checker, "subnetwork");
    Subnets subnets = subnets_find(checker);
    const Subnet *own = subnets.own;
    if (named)
        check_placement(checker, &subnets);

    UsedList used = {0};
    check_control_plane(checker, &used);
    if (used.count)
        check_other_control_planes(checker, &used.items[0]);
    check_secondary_ranges(checker, &subnets, &used);
    if (own && own->primary.sized)
        VEC_PUSH(checker->arena, &used,
                 (Used){fact_input(checker, "subnetwork"), "node range", own->primary.cidr,
                        &own->primary});
    VEC_EACH(each, &used)
        check_size(checker, each);
    VEC_EACH(neighbour, &subnets.neighbours)
        check_overlaps(checker, &used, *neighbour, subnets_certainty(&subnets, *neighbour));
    if (own) {
        check_overlaps(checker, &used, own, SEVERITY_ERROR);
        check_capacity(checker, &subnets);
    }
}
