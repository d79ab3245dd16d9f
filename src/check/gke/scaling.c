/*
 * scaling.c: the sizes of pools, their upgrade surge, and the limits of auto-provisioning.
 */
#include <inttypes.h>

#include "check/finding.h"
#include "check/remedy.h"

enum { MOST_AT_ONCE = 100 };

static bool check_order(Checker *checker, const Fact *lower, const Fact *upper)
{
    if (!upper->json || lower->number <= upper->number)
        return true;
    finding(checker, RULE_AUTOSCALING_LIMITS, FACTS(lower, upper),
            "%s and %s. The lower limit must not exceed the upper one.",
            fact_clause(checker, lower), fact_clause(checker, upper));
    return false;
}

/* `other_total` is the field that would take the place of the per-zone limit. */
static void check_mixture(Checker *checker, const Fact *total, const Fact *zonal,
                          const Fact *other_total)
{
    if (!total->on || !zonal->on)
        return;
    Advice advice = remedy_set(checker, total->resource, other_total->path, NULL);
    Diag *diag = finding_graded(
        checker, RULE_AUTOSCALING_LIMITS,
        fact_blame(checker, zonal).given ? SEVERITY_ERROR : SEVERITY_WARNING, FACTS(total, zonal),
        "%s, which is a total, and %s, which is per zone. GKE takes limits "
        "of one kind only. Set %s too.",
        fact_clause(checker, total), fact_clause(checker, zonal), advice.name);
    remedy_attach(checker, diag, advice);
}

static void check_limits(Checker *checker, const Resource *pool)
{
    const Fact *min = fact_field(checker, pool, "autoscaling.minNodeCount");
    const Fact *max = fact_field(checker, pool, "autoscaling.maxNodeCount");
    const Fact *total_min = fact_field(checker, pool, "autoscaling.totalMinNodeCount");
    const Fact *total_max = fact_field(checker, pool, "autoscaling.totalMaxNodeCount");
    const Fact *first = fact_field(checker, pool, "initialNodeCount");
    check_order(checker, total_min, total_max);
    check_mixture(checker, total_max, min, total_min);
    check_mixture(checker, total_min, max, total_max);
    if (check_order(checker, min, max) && max->on && first->number > max->number)
        finding_graded(checker, RULE_AUTOSCALING_LIMITS, SEVERITY_WARNING, FACTS(first, max),
                       "%s and %s, so the pool would start above its limit. Both are per zone.",
                       fact_clause(checker, first), fact_clause(checker, max));
}

static void check_surge(Checker *checker, const Fact *settings)
{
    const Fact *surge = fact_member(checker, settings, "maxSurge");
    const Fact *down = fact_member(checker, settings, "maxUnavailable");
    if (!surge->json || !down->json || surge->number < 0 || down->number < 0)
        return;
    bool idle = !surge->on && !down->on;
    if (idle || surge->number > MOST_AT_ONCE - down->number)
        finding_graded(
            checker, RULE_OUT_OF_RANGE, SEVERITY_WARNING, FACTS(surge, down),
            "%s and %s. Their sum is the number of nodes upgraded at once, from 1 to %d.",
            fact_clause(checker, surge), fact_clause(checker, down), MOST_AT_ONCE);
}

/* One whose type is unknown may be any. */
static bool has_limit(const Checker *checker, const FactList *limits, const char *type)
{
    VEC_EACH(limit, limits) {
        const char *named = fact_member(checker, *limit, "resourceType")->text;
        if (!named || text_equal(named, type))
            return true;
    }
    return false;
}

static void check_autoprovisioning(Checker *checker)
{
    const Fact *enabled = fact_cluster(checker, "autoscaling.enableNodeAutoprovisioning");
    const Fact *list = fact_cluster(checker, "autoscaling.resourceLimits");
    if (!enabled->on || fact_may_be_autopilot(checker))
        return;
    FactList limits = fact_items(checker, list);
    Strings lacking = {0};
    for (const char *const *type = WORDS("cpu", "memory"); *type; type++)
        if (!has_limit(checker, &limits, *type))
            VEC_PUSH(checker->arena, &lacking, *type);
    /* With the default compute class, GKE provisions nodes without limits for the whole cluster. */
    const Fact *by_class = fact_cluster(checker, "autoscaling.defaultComputeClassConfig.enabled");
    if (lacking.count && !by_class->on && !fact_is_unknown(checker, by_class))
        finding(checker, RULE_AUTOPROVISIONING_LIMITS, FACTS(enabled, list),
                "Node auto-provisioning is on, but has no limit for %s. Add a maximum in %s.",
                strings_prose(checker->arena, &lacking, "or"),
                remedy_name(checker, checker->cluster, list->path));
    VEC_EACH(limit, &limits) {
        const Fact *named = fact_member(checker, *limit, "resourceType");
        const char *type = named->text;
        const Fact *min = fact_member(checker, *limit, "minimum");
        const Fact *max = fact_member(checker, *limit, "maximum");
        bool required = text_in(type, WORDS("cpu", "memory"));
        if (text_contains(type, "/"))
            finding(
                checker, RULE_AUTOPROVISIONING_LIMITS, FACTS(named),
                "%s, which is Kubernetes' name. A limit is for \"cpu\", \"memory\" or a type of "
                "accelerator, such as \"nvidia-l4\".",
                fact_clause(checker, named));
        else if (required && max->number <= 0)
            finding(checker, RULE_AUTOPROVISIONING_LIMITS, FACTS(max, enabled),
                    "Node auto-provisioning is on, but the cluster may have no %s at all. "
                    "Set its maximum above zero.",
                    type);
        else if (type && max->json && min->number > max->number)
            finding(checker, RULE_AUTOPROVISIONING_LIMITS, FACTS(min, max),
                    "The minimum for %s, %" PRId64 ", is above its maximum, %" PRId64 ".", type,
                    min->number, max->number);
    }
}

void check_scaling(Checker *checker)
{
    VEC_EACH(pool, &checker->pools) {
        check_limits(checker, *pool);
        check_surge(checker, fact_field(checker, *pool, "upgradeSettings"));
    }
    check_autoprovisioning(checker);
}
