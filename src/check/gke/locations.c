#include "check/gke/locations.h"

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
    const Resource *pool = checker->pools.count ? checker->pools.items[0] : NULL;
    return fact_part(checker, checker->cluster ? checker->cluster : pool, PART_LOCATION);
}

int64_t location_zone_count(const Checker *checker, const Resource *pool)
{
    const Fact *zones = fact_field(checker, pool, "locations");
    if (!zones->on && !fact_is_unknown(checker, zones))
        zones = fact_cluster(checker, "locations");
    if (zones->on || fact_is_unknown(checker, zones))
        return (int64_t)json_array_size(zones->json);
    const Fact *regional = fact_part(checker, checker->cluster, PART_REGIONAL);
    const Fact *location = location_fact(checker);
    if (fact_is_unknown(checker, regional->resource ? regional : location))
        return 0;
    bool spread = regional->resource ? regional->on : is_region(location->text);
    return spread ? ZONES_OF_A_REGIONAL_CLUSTER : 1;
}

Diag *location_check_zone(Checker *checker, const Fact *zone)
{
    if (!zone->text)
        return NULL;
    const Fact *location = location_fact(checker);
    const char *region = location_region(checker->arena, zone->text);
    const char *home = location_region(checker->arena, location->text);
    if (!region || is_region(zone->text))
        return finding(checker, RULE_LOCATION, FACTS(zone),
                       "%s holds %s, which is not a zone such as \"%s-b\".",
                       fact_name(checker, zone), fact_value(checker, zone),
                       region ? region : "europe-west1");
    if (home && !text_equal(region, home))
        return finding(checker, RULE_LOCATION, FACTS(zone, location),
                       "%s holds %s, but the cluster is in %s. Choose zones of that region.",
                       fact_name(checker, zone), fact_value(checker, zone), home);
    if (text_in(zone->text, WORDS("europe-west1-a", "us-east1-a")))
        finding_graded(checker, RULE_LOCATION, SEVERITY_WARNING, FACTS(zone),
                       "There is no zone %s: the zones of %s are b, c and d.",
                       fact_value(checker, zone), region);
    return NULL;
}

static void check_zones(Checker *checker, const Resource *resource)
{
    FactList zones = fact_matches(checker, resource, "locations.*");
    VEC_EACH(zone, &zones)
        location_check_zone(checker, *zone);
}

static void check_cluster(Checker *checker)
{
    const Fact *location = location_fact(checker);
    const Fact *regional = fact_part(checker, checker->cluster, PART_REGIONAL);
    const char *region = location_region(checker->arena, location->text);
    /* The own zone of a zonal cluster with further zones is among its locations. */
    bool listed = regional->json && !regional->on && fact_cluster(checker, "locations")->on;
    if (location->text && !region && !listed)
        finding(checker, RULE_LOCATION, FACTS(location),
                "%s, which is not a region such as \"europe-west1\".",
                fact_clause(checker, location));
    else if (region && !is_region(location->text) && checker->autopilot)
        finding(checker, RULE_LOCATION, FACTS(regional->resource ? regional : location, location),
                "Autopilot clusters are regional, and this one is placed in the zone %s. "
                "Place it in \"%s\".",
                fact_value(checker, location), region);
    check_zones(checker, checker->cluster);
}

void check_locations(Checker *checker)
{
    if (checker->cluster)
        check_cluster(checker);
    VEC_EACH(pool, &checker->pools)
        check_zones(checker, *pool);
}
