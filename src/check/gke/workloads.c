/*
 * workloads.c: which Pods the pools can run.
 */
#include <strings.h>

#include "check/finding.h"

static bool is_windows(const Fact *image)
{
    return image->text && strncasecmp(image->text, "WINDOWS", 7) == 0;
}

/* What keeps the system's Pods, such as kube-dns, off a pool; NULL if nothing does. */
static const Fact *obstacle_of(const Checker *checker, const Resource *pool)
{
    const Fact *sandbox = fact_field(checker, pool, "config.sandboxConfig");
    const Fact *image = fact_field(checker, pool, "config.imageType");
    if (sandbox->on || is_windows(image))
        return sandbox->on ? sandbox : image;
    FactList taints = fact_matches(checker, pool, "config.taints.*");
    VEC_EACH(taint, &taints) {
        const Fact *key = fact_member(checker, *taint, "key");
        /* The system's Pods tolerate the first two, and an agent on the node lifts the others. */
        bool passable = text_in(key->text, WORDS("CriticalAddonsOnly",
                                                 "components.gke.io/gke-managed-components")) ||
                        text_contains(key->text, "not-ready") ||
                        text_contains(key->text, "cluster-autoscaler.kubernetes.io");
        if (key->text && !passable &&
            text_in(fact_member(checker, *taint, "effect")->text,
                    WORDS("NO_SCHEDULE", "NO_EXECUTE")))
            return key;
    }
    return NULL;
}

void check_workloads(Checker *checker)
{
    const Fact *automatic = fact_cluster(checker, "autoscaling.enableNodeAutoprovisioning");
    const Fact *removed = fact_default_pool_removed(checker);
    if (!removed->on || checker->more_pools || automatic->on || fact_is_unknown(checker, automatic))
        return;
    const Fact *obstacle = NULL;
    VEC_EACH(pool, &checker->pools) {
        obstacle = obstacle_of(checker, *pool);
        if (!obstacle)
            return;
    }
    if (obstacle)
        finding(checker, RULE_NO_SYSTEM_POOL, FACTS(obstacle, removed),
                "Every pool is tainted or runs Windows or gVisor, and the default pool is removed, "
                "so Pods such as kube-dns have nowhere to run. Add a Linux pool without taints.");
}
