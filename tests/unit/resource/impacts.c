/* What a change is said to disrupt, by its direction, and the order of updates that need another.
 */
#include "resource/compare.h"
#include "tests/unit/support/planning.h"
#include "tests/unit/unit.h"

#define IP(members) "{'controlPlaneEndpointsConfig':{'ipEndpointsConfig':{" members "}}}"
#define LIMIT(range) \
    IP("'authorizedNetworksConfig':{'enabled':true,'cidrBlocks':[{'cidrBlock':'" range "'}]}")
#define CHANNEL(name) "{'releaseChannel':{'channel':'" name "'}}"
#define TAINT(value, effect) \
    "{'config':{'taints':[{'key':'k','value':'" value "','effect':'" effect "'}]}}"
#define FREEZE(end)                                                                                \
    "{'maintenancePolicy':{'window':{'maintenanceExclusions':{'f':{'startTime':'2001-01-01T00:00:" \
    "00Z','endTime':'" end "-01-01T00:00:00Z'}}}}}"
#define SWITCH(block, member) \
    "{'" block "':{'" member "':false}}", "{'" block "':{'" member "':true}}"
#define DATAPATH(name) "'networkConfig':{'datapathProvider':'" name "'"
#define NEW_ENOUGH "'currentMasterVersion':'1.36.0-gke.1'"

static Bench *bench_from(Arena *arena, const Kind *kind, const char *live, const char *wanted)
{
    Bench *bench = bench_new(arena);
    const char *id = kind == &cluster_kind ? CLUSTER : CLUSTER "/nodePools/n";
    bench_want(bench, kind, "it", id, wanted);
    json_t *object = bench_json(arena, live);
    if (kind == &node_pool_kind) {
        json_put_text(object, "name", "n");
        object = json_build(arena, "{s[O]}", "nodePools", object);
    }
    bench_cluster(bench, json_print(arena, object, 0));
    return bench;
}

static void assert_way(Arena *arena, const Kind *kind, const char *from, const char *to,
                       const char *expected)
{
    const Change *change = bench_plan(bench_from(arena, kind, from, to))->changes.items[0];
    const char *found = text_format(arena, "%s%s", impact_name(change->impact),
                                    change_widens(change) ? " security" : "");
    if (!text_equal(found, expected))
        fail_msg("%s to %s is %s, not %s", from, to, found, expected);
}

static void each_direction_has_its_impact(void **state)
{
    /* clang-format off */
    static const struct {
        const Kind *kind;
        const char *a, *b, *there, *back;
    } rows[] = {
        {&cluster_kind, IP("'enablePublicEndpoint':false"), IP("'enablePublicEndpoint':true"), "in-place security", "interrupts"},
        {&cluster_kind, IP("'enabled':false"), IP("'enabled':true"), "in-place security", "interrupts"},
        {&cluster_kind, IP("'globalAccess':false"), IP("'globalAccess':true"), "in-place security", "interrupts"},
        {&cluster_kind, IP("'authorizedNetworksConfig':{'enabled':false}"), LIMIT("10.0.0.0/8"), "interrupts", "in-place security"},
        {&cluster_kind, LIMIT("10.1.0.0/16"), LIMIT("10.0.0.0/8"), "in-place security", "interrupts"},
        {&cluster_kind, LIMIT("10.1.0.0/16"), LIMIT("10.2.0.0/16"), "interrupts security", "interrupts security"},
        {&cluster_kind, SWITCH("legacyAbac", "enabled"), "restarts-control-plane security", "interrupts"},
        {&cluster_kind, SWITCH("networkConfig", "defaultEnablePrivateNodes"), "in-place", "in-place security"},
        {&cluster_kind, SWITCH("networkPolicy", "enabled"), "rolls-nodes", "rolls-nodes security"},
        {&cluster_kind, SWITCH("shieldedNodes", "enabled"), "rolls-nodes", "rolls-nodes security"},
        {&cluster_kind, SWITCH("secretManagerConfig", "enabled"), "restarts-control-plane", "interrupts"},
        {&cluster_kind, SWITCH("verticalPodAutoscaling", "enabled"), "interrupts", "interrupts"},
        {&cluster_kind, SWITCH("rbacBindingConfig", "enableInsecureBindingSystemAuthenticated"), "restarts-control-plane security", "restarts-control-plane"},
        {&cluster_kind, "{'binaryAuthorization':{'evaluationMode':'DISABLED'}}", "{'binaryAuthorization':{'evaluationMode':'PROJECT_SINGLETON_POLICY_ENFORCE'}}", "interrupts", "restarts-control-plane security"},
        {&cluster_kind, "{'anonymousAuthenticationConfig':{'mode':'LIMITED'}}", "{'anonymousAuthenticationConfig':{'mode':'ENABLED'}}", "restarts-control-plane security", "interrupts"},
        {&cluster_kind, "{'addonsConfig':{'httpLoadBalancing':{'disabled':true}}}", "{'addonsConfig':{'httpLoadBalancing':{'disabled':false}}}", "restarts-control-plane", "interrupts"},
        {&cluster_kind, CHANNEL("STABLE"), CHANNEL("RAPID"), "rolls-nodes", "in-place"},
        {&cluster_kind, CHANNEL("UNSPECIFIED"), CHANNEL("REGULAR"), "rolls-nodes", "in-place"},
        {&cluster_kind, CHANNEL("EXTENDED"), CHANNEL("UNSPECIFIED"), "rolls-nodes", "rolls-nodes"},
        {&cluster_kind, FREEZE("2090"), FREEZE("2091"), "in-place", "rolls-nodes"},
        {&cluster_kind, FREEZE("2002"), FREEZE("2003"), "in-place", "in-place"},
        {&node_pool_kind, TAINT("v", "NO_SCHEDULE"), TAINT("v", "NO_EXECUTE"), "interrupts", "in-place"},
        {&node_pool_kind, TAINT("v", "NO_EXECUTE"), TAINT("w", "NO_EXECUTE"), "interrupts", "interrupts"},
        {&node_pool_kind, "{'config':{'tags':['a']}}", "{'config':{'tags':['a','b']}}", "in-place", "interrupts"},
        {&node_pool_kind, SWITCH("management", "autoUpgrade"), "rolls-nodes", "in-place"},
        {&node_pool_kind, SWITCH("networkConfig", "enablePrivateNodes"), "rolls-nodes", "rolls-nodes security"},
        {&node_pool_kind, "{'config':{'workloadMetadataConfig':{'mode':'GCE_METADATA'}}}", "{'config':{'workloadMetadataConfig':{'mode':'GKE_METADATA'}}}", "rolls-nodes", "rolls-nodes security"},
    };
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_way(*state, rows[i].kind, rows[i].a, rows[i].b, rows[i].there);
        assert_way(*state, rows[i].kind, rows[i].b, rows[i].a, rows[i].back);
    }
}

static void assert_order(Arena *arena, const Kind *kind, const char *from, const char *to,
                         const char *earlier, const char *later)
{
    if (!bench_follows(bench_plan(bench_from(arena, kind, from, to)), later, earlier))
        fail_msg("%s to %s sends %s before %s", from, to, later, earlier);
}

static void what_is_needed_comes_first_and_goes_last(void **state)
{
    /* clang-format off */
    static const struct {
        const Kind *kind;
        const char *off, *on, *first, *second; /* on the way from `off` to `on` */
    } rows[] = {
        {&node_pool_kind, "{'config':{'machineType':'e2','confidentialNodes':{'enabled':false}}}", "{'config':{'machineType':'n2d','confidentialNodes':{'enabled':true}}}", "machineType", "confidentialNodes"},
        {&node_pool_kind, "{'config':{'gvnic':{'enabled':false},'fastSocket':{'enabled':false}}}", "{'config':{'gvnic':{'enabled':true},'fastSocket':{'enabled':true}}}", "gvnic", "fastSocket"},
        {&node_pool_kind, "{'config':{'imageType':'UBUNTU','gcfsConfig':{'enabled':false}}}", "{'config':{'imageType':'COS','gcfsConfig':{'enabled':true}}}", "desiredImageType", "gcfsConfig"},
        {&cluster_kind, "{'addonsConfig':{'networkPolicyConfig':{'disabled':true}},'networkPolicy':{'enabled':false}}", "{'addonsConfig':{'networkPolicyConfig':{'disabled':false}},'networkPolicy':{'enabled':true}}", "desiredAddonsConfig", "setNetworkPolicy"},
        {&cluster_kind, "{'networkConfig':{'enableIntraNodeVisibility':true,'inTransitEncryptionConfig':'IN_TRANSIT_ENCRYPTION_DISABLED'}}", "{'networkConfig':{'enableIntraNodeVisibility':false,'inTransitEncryptionConfig':'ON'}}", "IntraNode", "InTransit"},
        {&cluster_kind, "{'secretManagerConfig':{'enabled':false},'secretSyncConfig':{'enabled':false}}", "{'secretManagerConfig':{'enabled':true},'secretSyncConfig':{'enabled':true}}", "SecretManager", "SecretSync"},
    };
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_order(*state, rows[i].kind, rows[i].off, rows[i].on, rows[i].first, rows[i].second);
        assert_order(*state, rows[i].kind, rows[i].on, rows[i].off, rows[i].second, rows[i].first);
    }
    assert_order(
        *state, &node_pool_kind, "{'config':{'confidentialNodes':{'enabled':true}}}",
        "{'config':{'confidentialNodes':{'enabled':false}},'upgradeSettings':{'maxSurge':3}}",
        "upgradeSettings", "confidentialNodes");
}

static void gke_s_conditions_are_checked_before_any_request(void **state)
{
    /* clang-format off */
    static const struct {
        const char *live, *wanted, *rules, *request;
    } rows[] = {
        {"{" NEW_ENOUGH ",'nodePools':[{'name':'n','version':'1.35.1-gke.1516000'}]}", "{" DATAPATH("ADVANCED_DATAPATH") "}}", "", "'ADVANCED_DATAPATH'"},
        {"{" NEW_ENOUGH ",'nodePools':[{'name':'n','version':'1.35.1-gke.1515000'}]}", "{" DATAPATH("ADVANCED_DATAPATH") "}}", "dataplane-migration"},
        {"{" NEW_ENOUGH ",'networkPolicy':{'enabled':true}}", "{" DATAPATH("ADVANCED_DATAPATH") "}}", "dataplane-migration"},
        {"{" NEW_ENOUGH "}", "{" DATAPATH("ADVANCED_DATAPATH") ",'enableMultiNetworking':true}}", "dataplane-migration"},
        {"{" NEW_ENOUGH "}", "{" DATAPATH("ADVANCED_DATAPATH") ",'enableIntraNodeVisibility':true}}", "", "{'enabled':true}}}\nPUT c {'update':{'desiredDatapathProvider'"},
        {"{" NEW_ENOUGH "," DATAPATH("MIGRATE_TO_ADVANCED_DATAPATH") "}}", "{" DATAPATH("ADVANCED_DATAPATH") ",'enableIntraNodeVisibility':true}}", "dataplane-migration"},
        {"{" NEW_ENOUGH "," DATAPATH("MIGRATE_TO_ADVANCED_DATAPATH") "}}", "{" DATAPATH("LEGACY_DATAPATH") "}}", "", "'LEGACY_DATAPATH'"},
        {"{" NEW_ENOUGH "," DATAPATH("MIGRATE_TO_LEGACY_DATAPATH") "}}", "{" DATAPATH("ADVANCED_DATAPATH") "}}", "", "'ADVANCED_DATAPATH'"},
        {"{'networkConfig':{'dnsConfig':{'clusterDnsScope':'VPC_SCOPE'}}}", "{'networkConfig':{'dnsConfig':{'clusterDnsScope':'CLUSTER_SCOPE'}}}", "dns-scope"},
        /* What only goes with a feature is not sent when that is switched off. */
        {"{'notificationConfig':{'pubsub':{'enabled':true,'topic':'t','filter':{'eventType':['E']}}}}", "{'notificationConfig':{'pubsub':{'enabled':false}}}", "", "{'pubsub':{'enabled':false}}"},
        {"{'secretManagerConfig':{'enabled':true,'rotationConfig':{'enabled':true}}}", "{'secretManagerConfig':{'enabled':false}}", "", "Config':{'enabled':false}}"},
        {"{'databaseEncryption':{'state':'ENCRYPTED','keyName':'k'}}", "{'databaseEncryption':{'state':'DECRYPTED'}}", "", "{'state':'DECRYPTED'}"},
    };
    /* clang-format on */
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Bench *bench = bench_from(*state, &cluster_kind, rows[i].live, rows[i].wanted);
        const Plan *plan = bench_plan(bench);
        assert_int_equal(plan->changes.items[0]->action, ACTION_UPDATE);
        assert_string_equal(bench_rules(bench), rows[i].rules);
        if (rows[i].request)
            assert_contains(bench_requests(bench, plan), rows[i].request);
    }
}

static void a_list_keeps_what_others_added_after_the_plan(void **state)
{
    Bench *bench = bench_from(*state, &node_pool_kind, "{'config':{'tags':['old']}}",
                              "{'config':{'tags':['new']}}");
    const Step *step = bench_plan(bench)->steps.items[0];
    json_t *later = bench_json(*state, "{'config':{'tags':['old','theirs']}}");
    assert_true(json_equal(step->build(*state, step, later).body,
                           bench_json(*state, "{'tags':{'tags':['new','theirs']}}")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(each_direction_has_its_impact),
        UNIT(what_is_needed_comes_first_and_goes_last),
        UNIT(gke_s_conditions_are_checked_before_any_request),
        UNIT(a_list_keeps_what_others_added_after_the_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
