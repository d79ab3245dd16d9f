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
static const Fact *barrier_of(const Checker *checker, const Resource *pool)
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

static bool may_have_other_pools(const Checker *checker)
{
    const CheckSubject *subject = checker->subject;
    const Fact *automatic = fact_cluster(checker, "autoscaling.enableNodeAutoprovisioning");
    bool others = !checker->cluster->remove_default_pool || checker->rendered->unlisted ||
                  automatic->on || fact_blame(checker, automatic).unknown;
    size_t count = 0;
    const ConfigBlock *blocks = config_resource_blocks(subject->config, &count);
    for (size_t i = 0; i < count; i++)
        others |= text_equal(blocks[i].declaration->type, "google_container_node_pool");
    for (size_t i = 0; i < subject->call_count; i++)
        others |= text_equal(subject->calls[i]->variant, "gke-node-pool");
    return others;
}

static void check_system_pool(Checker *checker)
{
    const Fact *barrier = NULL;
    VEC_EACH(pool, &checker->pools) {
        barrier = barrier_of(checker, *pool);
        if (!barrier)
            return;
    }
    const Fact *removed = fact_input(checker, "remove_default_node_pool");
    const Fact *listed = fact_input(checker, "node_pools");
    if (may_have_other_pools(checker))
        return;
    if (!barrier && listed->json && !listed->on)
        finding(checker, RULE_NO_SYSTEM_POOL, FACTS(listed, removed),
                "node_pools is empty and the default pool is removed, so the cluster has no nodes "
                "unless another directory adds a pool.");
    else if (barrier)
        finding(checker, RULE_NO_SYSTEM_POOL, FACTS(barrier, removed),
                "Every pool is tainted or runs Windows or gVisor, and the default pool is removed, "
                "so Pods such as kube-dns have nowhere to run. Add a Linux pool without taints.");
}

void check_workloads(Checker *checker)
{
    VEC_EACH(pool, &checker->pools) {
        const Fact *image = fact_field(checker, *pool, "config.imageType");
        if (image->text && !is_windows(image) &&
            text_equal(fact_blame(checker, image).input, "windows_node_pools"))
            finding_graded(checker, RULE_MISSING_PREREQUISITE, SEVERITY_WARNING, FACTS(image),
                           "%s, also in windows_node_pools, so these nodes run Linux. Set "
                           "image_type = \"WINDOWS_LTSC_CONTAINERD\".",
                           fact_clause(checker, image));
    }
    if (checker->cluster)
        check_system_pool(checker);
}
