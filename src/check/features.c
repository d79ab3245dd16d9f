/*
 * features.c: settings that need or exclude each other.
 */
#include <strings.h>

#include "check/finding.h"
#include "check/pairings.h"

static bool holds(const Condition *condition, const Fact *fact)
{
    if (!fact->json)
        return condition->if_absent;
    if (text_equal(condition->equals, "false"))
        return json_is_false(fact->json);
    if (condition->equals)
        return fact->text && strcasecmp(fact->text, condition->equals) == 0;
    return fact->on;
}

static void check_pairing(Checker *checker, const Pairing *row, const Resource *pool)
{
    const Resource *resources[] = {[CLUSTER] = checker->cluster, [POOL] = pool};
    const Resource *own = resources[row->first.owner];
    const Resource *other = resources[row->second.owner];
    if (!own || !other || (row->modes == STANDARD_ONLY && checker->autopilot) ||
        !json_at(own->body, row->first.path))
        return;
    const Fact *first = fact_field(checker, own, row->first.path);
    const Fact *second = fact_field(checker, other, row->second.path);
    /* The workload pool is named after the project, so a blank project is the real fault. */
    if (text_ends(second->path, "workloadPool") &&
        text_equal(fact_input(checker, "identity_namespace")->text, "enabled"))
        return;
    if (holds(&row->first, first) && holds(&row->second, second) == (row->relation == EXCLUDES))
        finding_graded(
            checker, row->relation == NEEDS ? RULE_MISSING_PREREQUISITE : RULE_CONFLICTING_SETTINGS,
            row->severity, FACTS(first, second), "%s", row->message);
}

static void check_components(Checker *checker, const char *path)
{
    const Fact *components = fact_cluster(checker, path);
    Strings names = json_strings_at(checker->arena, components->json, "");
    if (names.count && !strings_contain(&names, "SYSTEM_COMPONENTS"))
        finding_graded(checker, RULE_MISSING_PREREQUISITE, SEVERITY_WARNING, FACTS(components),
                       "The other components come only with the system's own. Add "
                       "\"SYSTEM_COMPONENTS\" to %s.",
                       fact_name(checker, components));
}

static void check_snat(Checker *checker)
{
    const Fact *disabled = fact_cluster(checker, "networkConfig.defaultSnatStatus.disabled");
    const Fact *private_nodes = fact_cluster(checker, "networkConfig.defaultEnablePrivateNodes");
    if (!disabled->on || private_nodes->on || checker->rendered->unlisted)
        return;
    VEC_EACH(pool, &checker->pools) {
        const Fact *own = fact_field(checker, *pool, "networkConfig.enablePrivateNodes");
        if (own->on || fact_blame(checker, own).unknown)
            return;
    }
    finding(checker, RULE_MISSING_PREREQUISITE, FACTS(disabled, private_nodes),
            "Default SNAT can be switched off only with private nodes. Use a private variant with "
            "enable_private_nodes, or remove disable_default_snat.");
}

static void check_tpu_rule(Checker *checker)
{
    const Fact *tpu = fact_input(checker, "enable_tpu");
    const Fact *firewall = fact_input(checker, "add_cluster_firewall_rules");
    if (checker->autopilot && tpu->on && firewall->on)
        finding(checker, RULE_CONFLICTING_SETTINGS, FACTS(firewall, tpu),
                "Autopilot reserves no TPU range, so the firewall rule for one fails after the "
                "cluster is built. Remove enable_tpu: Autopilot offers TPUs without it.");
}

void check_features(Checker *checker)
{
    check_tpu_rule(checker);
    for (const Pairing *row = pairings; row->message; row++) {
        if (row->first.owner == CLUSTER)
            check_pairing(checker, row, NULL);
        else
            VEC_EACH(pool, &checker->pools)
                check_pairing(checker, row, *pool);
    }
    check_components(checker, "loggingConfig.componentConfig.enableComponents");
    check_components(checker, "monitoringConfig.componentConfig.enableComponents");
    check_snat(checker);
}
