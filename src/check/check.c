#include "check/check.h"

#include "check/finding.h"
#include "check/subnets.h"
#include "check/unchecked.h"
#include "resource/kinds.h"

static void (*const families[])(Checker *) = {
    check_names,     check_locations,   check_addresses, check_endpoints,
    check_features,  check_machines,    check_gpus,      check_scaling,
    check_versions,  check_maintenance, check_labels,    check_values,
    check_workloads, check_config_maps, check_defects,   check_effects,
};

static Checker checker_for(Diags *diags, const CheckSubject *subject, size_t index,
                           CheckResult *result)
{
    const Rendered *rendered = subject->rendered[index];
    Checker checker = {diags->arena, diags, subject, result, .rendered = rendered};
    checker.call = index < subject->call_count ? subject->calls[index] : NULL;
    checker.cluster = rendered_cluster(rendered);
    checker.autopilot = checker.cluster && json_true_at(checker.cluster->body, "autopilot.enabled");
    VEC_EACH(resource, &rendered->resources)
        if ((*resource)->kind == &node_pool_kind)
            VEC_PUSH(checker.arena, &checker.pools, *resource);
    return checker;
}

/* `seen` maps the id of each cluster so far to its call. */
static void check_unique(Checker *checker, Map *seen)
{
    const Resource *cluster = checker->cluster;
    if (!cluster || !cluster->id || checker->call->presence != PRESENCE_CERTAIN)
        return;
    const char *first = map_get(seen, cluster->id);
    if (first)
        finding(checker, RULE_DUPLICATE_CLUSTER, FACTS(fact_input(checker, "name")),
                "%s and %s have the same project, location and name. Rename one.", first,
                cluster->call);
    else
        map_put(checker->arena, seen, cluster->id, cluster->call);
}

CheckResult check_run(Diags *diags, const CheckSubject *subject)
{
    CheckResult result = {0};
    Map clusters = {0};
    SubnetList subnets =
        subject->call_count ? subnets_declared(diags->arena, subject->evaluation) : (SubnetList){0};
    for (size_t i = 0; i < subject->rendered_count; i++) {
        Checker checker = checker_for(diags, subject, i, &result);
        checker.subnets = subnets;
        if (checker.call && !checker.rendered->bound)
            continue;
        if (checker.call) {
            unchecked_add_arguments(&checker);
            check_unique(&checker, &clusters);
            check_variables(&checker);
        }
        for (size_t family = 0; family < COUNT_OF(families); family++)
            families[family](&checker);
    }
    if (!subject->planning)
        unchecked_add_absent_calls(diags->arena, subject->evaluation, &result);
    if (subject->call_count)
        check_resource_types(diags, subject->config);
    return result;
}
