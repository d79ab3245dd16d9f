#include "check/locations.h"

#include <ctype.h>
#include <string.h>

#include "check/finding.h"
#include "check/shape.h"

enum { ZONES_OF_A_REGIONAL_CLUSTER = 3 };

static bool is_region(const char *text)
{
    return text && shape_only(text, LOWER_CASE DIGITS "-") && strchr(text, '-') &&
           islower((unsigned char)*text_last_part(text, '-')) &&
           isdigit((unsigned char)text[strlen(text) - 1]);
}

const char *location_region(Arena *arena, const char *location)
{
    if (!location || !strchr(location, '-') || is_region(location))
        return is_region(location) ? location : NULL;
    const char *letter = text_last_part(location, '-');
    const char *region = text_copy_n(arena, location, (size_t)(letter - location) - 1);
    return *letter && shape_only(letter, LOWER_CASE DIGITS) && is_region(region) ? region : NULL;
}

const Fact *location_fact(const Checker *checker)
{
    const Fact *regional = fact_input(checker, "regional");
    if (!regional->setting)
        return fact_input(checker, "location");
    if (!regional->json)
        return regional;
    return regional->on ? fact_input(checker, "region")
                        : fact_member(checker, fact_input(checker, "zones"), "0");
}

int64_t location_zone_count(const Checker *checker, const Resource *pool)
{
    const Fact *own = fact_field(checker, pool, "locations");
    if (own->on || fact_blame(checker, own).unknown)
        return (int64_t)json_array_size(own->json);
    const Fact *zones = fact_input(checker, "zones");
    zones = zones->setting ? zones : fact_input(checker, "node_locations");
    const Fact *regional = fact_input(checker, "regional");
    if (fact_blame(checker, zones).unknown || fact_blame(checker, regional).unknown)
        return 0;
    int64_t count = 0;
    FactList items = fact_items(checker, zones);
    VEC_EACH(zone, &items)
        count += !text_equal(json_string_value((*zone)->json), "");
    if (count)
        return count;
    bool spread = regional->setting ? regional->on : is_region(location_fact(checker)->text);
    return spread ? ZONES_OF_A_REGIONAL_CLUSTER : 1;
}

static void check_zone(Checker *checker, const Fact *zone, const Fact *location)
{
    if (!zone->text)
        return;
    const char *region = location_region(checker->arena, zone->text);
    const char *home = location_region(checker->arena, location->text);
    const char *name = fact_name(checker, zone);
    if (!region || is_region(zone->text))
        finding(checker, RULE_LOCATION, FACTS(zone),
                "%s holds %s, which is not a zone such as \"%s-b\".", name,
                fact_value(checker, zone), region ? region : "europe-west1");
    else if (home && !text_equal(region, home))
        finding(checker, RULE_LOCATION, FACTS(zone, location),
                "%s holds %s, but the cluster is in %s. Choose zones of that region.", name,
                fact_value(checker, zone), home);
    else if (text_in(zone->text, WORDS("europe-west1-a", "us-east1-a")))
        finding_graded(checker, RULE_LOCATION, SEVERITY_WARNING, FACTS(zone),
                       "There is no zone %s: the zones of %s are b, c and d.",
                       fact_value(checker, zone), region);
}

/* Nothing can be planned without a location, so these cannot be switched off. */
static void check_present(Checker *checker, const Fact *location)
{
    const Fact *regional = fact_input(checker, "regional");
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

static void check_cluster(Checker *checker, const Fact *location)
{
    const Fact *regional = fact_input(checker, "regional");
    const char *region = location_region(checker->arena, location->text);
    bool zonal = region && !is_region(location->text);
    check_present(checker, location);
    if (location->text && !region && (regional->on || !regional->setting))
        finding(checker, RULE_LOCATION, FACTS(location),
                "%s, which is not a region such as \"europe-west1\".",
                fact_clause(checker, location));
    else if (zonal && regional->on)
        finding(checker, RULE_LOCATION, FACTS(location, regional),
                "%s, which is a zone. Write \"%s\", or set regional = false and list the zone in "
                "zones.",
                fact_clause(checker, location), region);
    else if (zonal && checker->autopilot)
        finding(checker, RULE_LOCATION, FACTS(regional, location),
                "Autopilot clusters are regional, and this one is placed in the zone %s. "
                "Place it in \"%s\".",
                fact_value(checker, location), region);

    const Fact *zones = fact_input(checker, "zones");
    FactList items =
        fact_items(checker, zones->setting ? zones : fact_cluster(checker, "locations"));
    VEC_EACH(zone, &items)
        check_zone(checker, *zone, location);
}

void check_locations(Checker *checker)
{
    const Fact *location = location_fact(checker);
    if (checker->cluster)
        check_cluster(checker, location);
    VEC_EACH(pool, &checker->pools) {
        const Value *written = value_get((*pool)->given, "node_locations");
        if (written && text_contains(written->text, " "))
            finding(checker, RULE_LOCATION, FACTS(fact_field(checker, *pool, "locations")),
                    "The module splits node_locations at commas alone, so a space becomes part "
                    "of a zone's name. Remove the spaces.");
        FactList zones = fact_matches(checker, *pool, "locations.*");
        VEC_EACH(zone, &zones)
            check_zone(checker, *zone, location);
    }
}
