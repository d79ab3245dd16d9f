/*
 * defects.c: calls that gkeform can apply, but on which the module itself fails in Terraform.
 */
#include "check/module/input.h"

#define SUBNET_UNREAD "and the module reads it only when add_cluster_firewall_rules is true. "

static void check_firewalls(Checker *checker)
{
    const Fact *all = fact_input(checker, "add_cluster_firewall_rules");
    const Fact *shadow = fact_input(checker, "add_shadow_firewall_rules");
    const Fact *webhook = fact_input(checker, "add_master_webhook_firewall_rules");
    const Fact *range = fact_input(checker, "master_ipv4_cidr_block");
    const Fact *subnetwork = fact_input(checker, "private_endpoint_subnetwork");
    if (all->on)
        return;
    if (shadow->on)
        remedy_attach(checker,
                      finding(checker, RULE_FAILS_IN_TERRAFORM, FACTS(shadow, all),
                              "The shadow rules need the subnetwork's ranges, " SUBNET_UNREAD
                              "Set that too."),
                      remedy_replace(checker, all, "true"));
    if (webhook->on && range->setting && !range->text && !subnetwork->text &&
        !release_before(checked_bound(checker)->own, "37.0"))
        finding(checker, RULE_FAILS_IN_TERRAFORM, FACTS(webhook, all, range, subnetwork),
                "The webhook rule of a control plane with no range of its own needs the "
                "subnetwork's, " SUBNET_UNREAD "Set that, or master_ipv4_cidr_block.");
}

static void check_services_range(Checker *checker)
{
    const Fact *version = fact_input(checker, "kubernetes_version");
    const Fact *range = fact_input(checker, "ip_range_services");
    if (version->setting && range->setting && !version->json && !range->json)
        remedy_attach(
            checker,
            finding(
                checker, RULE_FAILS_IN_TERRAFORM, FACTS(version, range),
                "Without ip_range_services the module looks at kubernetes_version, and fails when "
                "that is null. Set kubernetes_version = \"latest\"."),
            remedy_replace(checker, version, "\"latest\""));
}

/* Later releases leave the services out. */
static void check_components(Checker *checker, const char *input, const char *service)
{
    const Fact *components = fact_input(checker, input);
    const Fact *named = fact_input(checker, service);
    if (components->on && named->text && release_before(checked_bound(checker)->own, "21.0"))
        remedy_attach(checker,
                      finding(checker, RULE_FAILS_IN_TERRAFORM, FACTS(components, named),
                              "Before 21.0 the module sends %s beside these components, and GKE "
                              "refuses a new cluster with both. Upgrade, or set %s = null.",
                              service, service),
                      remedy_replace(checker, named, "null"));
}

void check_defects(Checker *checker)
{
    check_firewalls(checker);
    check_services_range(checker);
    check_components(checker, "logging_enabled_components", "logging_service");
    check_components(checker, "monitoring_enabled_components", "monitoring_service");
}
