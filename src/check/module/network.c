/*
 * network.c: the inputs that place a classic cluster: its region or zones, and its network.
 */
#include "check/gke/locations.h"
#include "check/gke/subnets.h"
#include "check/module/input.h"
#include "lang/print.h"

/* Nothing can be planned without a location, so these cannot be switched off. */
static void check_present(Checker *checker, const Fact *regional, const Fact *location)
{
    if (!regional->json || location->text)
        return;
    Diag *diag = regional->on
                     ? finding(checker, RULE_MISSING_LOCATION, FACTS(location, regional),
                               "%s, and a regional cluster needs a region; listing zones does not "
                               "make it zonal. Set region, or regional = false.",
                               fact_clause(checker, regional))
                     : finding(checker, RULE_MISSING_LOCATION, FACTS(location, regional),
                               "A zonal cluster lies in the first of its zones, and none is "
                               "listed. Set zones.");
    if (diag)
        diag->ignorable = false;
}

static void check_location(Checker *checker)
{
    Arena *arena = checker->arena;
    const Fact *regional = fact_input(checker, "regional");
    const Fact *zones = fact_input(checker, "zones");
    const Fact *location =
        regional->on ? fact_input(checker, "region") : fact_member(checker, zones, "0");
    const char *region = location_region(arena, location->text);
    check_present(checker, regional, location);
    if (regional->on && region && !text_equal(region, location->text)) {
        Diag *diag = finding(checker, RULE_LOCATION, FACTS(location, regional),
                             "%s, which is a zone. Write \"%s\", or set regional = false and list "
                             "the zone in zones.",
                             fact_clause(checker, location), region);
        remedy_attach(checker, diag,
                      remedy_replace(checker, location, string_to_hcl(arena, region)));
        finding_refuses(checker, diag, location);
    }

    /* No field lists a zonal cluster's only zone, nor any zone while another is unknown. */
    if (fact_cluster(checker, "locations")->json)
        return;
    FactList items = fact_items(checker, zones);
    VEC_EACH(zone, &items)
        finding_refuses(checker, location_check_zone(checker, *zone), *zone);
}

static void check_pool_zones(Checker *checker, const Resource *pool)
{
    const Value *written = value_get(pool->given, "node_locations");
    if (!written || !text_contains(written->text, " "))
        return;
    const Fact *zones = fact_field(checker, pool, "locations");
    const char *joined = text_replace(checker->arena, written->text, " ", "");
    Advice advice = remedy_replace(checker, zones, string_to_hcl(checker->arena, joined));
    advice.remedy.certain =
        !text_contains(text_replace(checker->arena, written->text, ", ", ","), " ");
    remedy_attach(checker,
                  finding(checker, RULE_LOCATION, FACTS(zones),
                          "The module splits node_locations at commas alone, so a space becomes "
                          "part of a zone's name. Remove the spaces."),
                  advice);
}

static void check_bare_name(Checker *checker, const char *input)
{
    const Fact *name = fact_input(checker, input);
    const Value *value = name->setting->value;
    const char *text = value->kind == VALUE_UNKNOWN ? value->refinement->prefix : name->text;
    if (!text_contains(text, "/"))
        return;
    /* The fault lies in what the call asks for, not where the network's name is written. */
    Setting setting = *name->setting;
    const Argument *argument = call_argument(checked_call(checker), input);
    setting.range = argument ? argument->range : setting.range;
    Fact known = {.setting = &setting, .path = input, .json = json_new_text(checker->arena, text)};
    Diag *diag = finding(checker, RULE_NAME_NOT_LINK, FACTS(&known),
                         "%s takes a bare name, which the module puts into a path, and this value "
                         "has a slash. Pass the .name attribute, not .id or .self_link; for a "
                         "Shared VPC, also set network_project_id.",
                         input);
    finding_refuses(checker, diag, name);
}

/* Projects often repeat each other's names, so only a reference shows that this one was meant. */
static void check_host_project(Checker *checker)
{
    const Fact *name = fact_input(checker, "subnetwork");
    const Fact *host = fact_input(checker, "network_project_id");
    const Argument *argument = call_argument(checked_call(checker), "subnetwork");
    const Expr *expr = argument && argument->syntax ? expr_unwrap(argument->syntax->expr) : NULL;
    if (!host->setting || !expr || expr->kind != EXPR_REFERENCE ||
        !text_in(expr->name, WORDS("google_compute_subnetwork", "module")))
        return;
    Subnets subnets = subnets_find(checker);
    if (!subnets_in_other_project(&subnets))
        return;
    const Subnet *meant = subnets.elsewhere;
    Advice advice = remedy_replace(checker, host, string_to_hcl(checker->arena, meant->project));
    Diag *diag = finding(
        checker, RULE_SUBNETWORK_MISMATCH,
        FACTS(host, fact_input(checker, "project_id"), name, fact_input(checker, "network")),
        "The subnetwork %s (%s) is in another project than the one where the module looks for it. "
        "For a Shared VPC, set %s.",
        fact_value(checker, name), meant->place, advice.words);
    finding_refuses(checker, remedy_attach(checker, diag, advice), name);
}

void check_network_inputs(Checker *checker)
{
    if (checked_bound(checker)->variant->family != FAMILY_CLASSIC)
        return;
    check_location(checker);
    VEC_EACH(pool, &checker->pools)
        check_pool_zones(checker, *pool);
    check_bare_name(checker, "network");
    check_bare_name(checker, "subnetwork");
    check_host_project(checker);
}
