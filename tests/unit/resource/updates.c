/* One object, wanted and live, and the requests that take it from the one to the other. */
#include "resource/calls.h"
#include "tests/unit/support/planning.h"
#include "tests/unit/unit.h"

#define POOL CLUSTER "/nodePools/n"
#define SUBNET PROJECT "/regions/r/subnetworks/s"
#define SPACE CLUSTER "/namespaces/x"
#define RANGE(name, cidr) "{'ipCidrRange':'" cidr "','rangeName':'" name "'}"
#define PUT(update) "PUT c {'update':" update "}\n"
#define APPLY "?fieldManager=gkeform&force=true "

typedef struct Case {
    const Kind *kind;
    const char *id, *wanted, *live, *recorded;
    const char *requests; /* NULL for a replacement */
    const char *rules;
} Case;

/* clang-format off */
static const Case cases[] = {
    {&cluster_kind, CLUSTER, "{'locations':['b','c']}", "{'locations':['a','b']}", NULL,
     PUT("{'desiredLocations':['a','b','c']}") PUT("{'desiredLocations':['b','c']}")},
    {&cluster_kind, CLUSTER, "{'fleet':{'project':'b'}}", "{'fleet':{'project':'a'}}", NULL,
     PUT("{'desiredFleet':{}}") PUT("{'desiredFleet':{'project':'b'}}")},
    {&cluster_kind, CLUSTER, "{'enableK8sBetaApis':{'enabledApis':['a','b']}}", "{'enableK8sBetaApis':{'enabledApis':['a']}}", NULL,
     PUT("{'desiredK8sBetaApis':{'enabledApis':['b']}}")},
    {&cluster_kind, CLUSTER, "{'enableK8sBetaApis':{'enabledApis':['b']}}", "{'enableK8sBetaApis':{'enabledApis':['a']}}"},
    {&cluster_kind, CLUSTER, "{'legacyAbac':{'enabled':false}}", "{'legacyAbac':{'enabled':true}}", NULL,
     "POST c:setLegacyAbac {'enabled':false}\n"},
    {&cluster_kind, CLUSTER, "{'networkConfig':{'enableL4ilbSubsetting':false}}", "{'networkConfig':{'enableL4ilbSubsetting':true}}", NULL, ""},
    {&cluster_kind, CLUSTER, "{'networkConfig':{'enableL4ilbSubsetting':false}}", "{'networkConfig':{'enableL4ilbSubsetting':true}}", "networkConfig.enableL4ilbSubsetting"},
    {&cluster_kind, CLUSTER, "{}", "{'networkConfig':{'enableL4ilbSubsetting':true}}", "networkConfig.enableL4ilbSubsetting", "", "fixed-at-creation"},
    {&cluster_kind, CLUSTER, "{}", "{'networkConfig':{'datapathProvider':'ADVANCED_DATAPATH'}}", "networkConfig.datapathProvider", "", "fixed-at-creation"},
    {&cluster_kind, CLUSTER, "{'networkConfig':{'datapathProvider':'DATAPATH_PROVIDER_UNSPECIFIED'}}", "{'networkConfig':{'datapathProvider':'ADVANCED_DATAPATH'}}", "networkConfig.datapathProvider"},
    {&cluster_kind, CLUSTER, "{}", "{'masterAuth':{'clientCertificateConfig':{'issueClientCertificate':true}}}", "masterAuth.clientCertificateConfig.issueClientCertificate", "", "fixed-at-creation"},
    {&cluster_kind, CLUSTER, "{}", "{'controlPlaneEndpointsConfig':{'ipEndpointsConfig':{'privateEndpointSubnetwork':'s'}}}", "controlPlaneEndpointsConfig.ipEndpointsConfig.privateEndpointSubnetwork", "", "fixed-at-creation"},
    {&cluster_kind, CLUSTER, "{}", "{}", "clusterTelemetry.type", "", "beta-setting-stays"},
    {&cluster_kind, CLUSTER, "{}", "{'confidentialNodes':{'enabled':true}}", "confidentialNodes.enabled", "", "fixed-at-creation"},
    {&cluster_kind, CLUSTER, "{'networkConfig':{'datapathProvider':'ADVANCED_DATAPATH'}}", "{'currentMasterVersion':'1.35.3-gke.1000'}"},
    {&cluster_kind, CLUSTER, "{'networkConfig':{'datapathProvider':'ADVANCED_DATAPATH'}}", "{'currentMasterVersion':'1.36.0-gke.1'}", NULL,
     PUT("{'desiredDatapathProvider':'ADVANCED_DATAPATH'}")},
    {&cluster_kind, CLUSTER, "{'networkConfig':{'datapathProvider':'ADVANCED_DATAPATH'}}", "{'networkConfig':{'datapathProvider':'MIGRATE_TO_ADVANCED_DATAPATH'}}", NULL, ""},
    {&cluster_kind, CLUSTER, "{'resourceLabels':{'a.b':'2'}}", "{'labelFingerprint':'f','resourceLabels':{'a.b':'1','gone':'1','theirs':'1'}}", "resourceLabels.gone",
     "POST c:setResourceLabels {'labelFingerprint':'f','resourceLabels':{'a.b':'2','theirs':'1'}}\n"},
    {&cluster_kind, CLUSTER, "{'networkPolicy':{'enabled':false},'addonsConfig':{'networkPolicyConfig':{'disabled':true}}}", "{'networkPolicy':{'enabled':true}}", NULL,
     "POST c:setNetworkPolicy {'networkPolicy':{'enabled':false}}\n" PUT("{'desiredAddonsConfig':{'networkPolicyConfig':{'disabled':true}}}")},
    {&cluster_kind, CLUSTER, "{'ipAllocationPolicy':{'additionalPodRangesConfig':{'podRangeNames':['new']}}}",
     "{'ipAllocationPolicy':{'additionalPodRangesConfig':{'podRangeNames':['old']}},'nodePools':[{'networkConfig':{'podRange':'old'}}]}", NULL,
     PUT("{'additionalPodRangesConfig':{'podRangeNames':['new']}}") PUT("{'removedAdditionalPodRangesConfig':{'podRangeNames':['old']}}")},
    {&cluster_kind, CLUSTER, "{'maintenancePolicy':{'window':{'recurringWindow':{'recurrence':'FREQ=DAILY'}}}}",
     "{'maintenancePolicy':{'window':{'recurringWindow':{'recurrence':'FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU'}}}}", NULL, ""},

    {&node_pool_kind, POOL, "{'config':{'labels':{'a':'1'}}}", "{'config':{'labels':{'sandbox.gke.io/runtime':'gvisor','notgke.io/x':'1'}}}", "config.labels.notgke.io/x",
     "PUT n {'labels':{'labels':{'a':'1'}}}\n"},
    {&node_pool_kind, POOL, "{'config':{'labels':{'a':'60s'}}}", "{'config':{'labels':{'a':'1m'}}}", NULL, "PUT n {'labels':{'labels':{'a':'60s'}}}\n"},
    {&node_pool_kind, POOL, "{'config':{'bootDisk':{'provisionedIops':'4000'},'storagePools':['s']}}", "{}", NULL,
     "PUT n {'bootDisk':{'provisionedIops':'4000'},'storagePools':['s']}\n"},
    {&node_pool_kind, POOL, "{'config':{'kubeletConfig':{'podPidsLimit':'2048'}}}", "{'config':{'kubeletConfig':{'containerLogMaxFiles':3,'cpuCfsQuota':false}}}", "config.kubeletConfig.cpuCfsQuota",
     "PUT n {'kubeletConfig':{'containerLogMaxFiles':3,'podPidsLimit':'2048'}}\n"},
    {&node_pool_kind, POOL, "{'placementPolicy':{'tpuTopology':'2x4'}}", "{'placementPolicy':{'tpuTopology':'2x2'}}", NULL, "", "fixed-at-creation"},
    {&node_pool_kind, POOL, "{'config':{'accelerators':[],'sandboxConfig':{'type':'GVISOR'}}}", "{'config':{'accelerators':[{'acceleratorCount':'1'}],'sandboxConfig':{'sandboxType':'gvisor'}}}", NULL, ""},
    {&cluster_kind, CLUSTER, "{'maintenancePolicy':{'window':{'dailyMaintenanceWindow':{'startTime':'5:00'}}}}", "{'maintenancePolicy':{'window':{'dailyMaintenanceWindow':{'startTime':'05:00'}}}}", NULL, ""},
    {&node_pool_kind, POOL, "{'placementPolicy':{'type':'COMPACT'}}", "{}"},
    {&node_pool_kind, POOL, "{}", "{'config':{'metadata':{'a':'1','b':'2'}}}", "config.metadata.a,config.metadata.b", "", "fixed-at-creation"},
    {&node_pool_kind, POOL, "{'config':{'metadata':{'a':'1'}}}", "{'config':{'metadata':{'a':'1','b':'2'}}}", "config.metadata.a,config.metadata.b"},
    {&node_pool_kind, POOL, "{}", "{'config':{'shieldedInstanceConfig':{'enableSecureBoot':true}}}", "config.shieldedInstanceConfig.enableSecureBoot", "", "fixed-at-creation"},
    {&node_pool_kind, POOL, "{'config':{'spot':true}}", "{'config':{'minCpuPlatform':'m'}}", "config.minCpuPlatform"},
    {&node_pool_kind, POOL, "{'config':{'taints':[]}}", "{'config':{'taints':[{'key':'nvidia.com/gpu'}]}}", NULL, ""},
    {&node_pool_kind, POOL, "{'config':{'accelerators':[{'acceleratorCount':'1'}]}}", "{'config':{'accelerators':[{'acceleratorCount':'1','gpuPartitionSize':'1g.5gb'}]}}"},

    {&service_account_kind, PROJECT "/serviceAccounts/a@b", "{'displayName':'new'}", "{'displayName':'old','description':'d'}", "description",
     "PATCH a%40b {'serviceAccount':{'displayName':'new'},'updateMask':'displayName,description'}\n"},
    {&firewall_kind, PROJECT "/global/firewalls/f", "{'sourceRanges':['10.0.0.1']}", "{'sourceRanges':['10.0.0.1/32'],'targetTags':['t']}", "targetTags",
     "PATCH f {'targetTags':[]}\n"},
    {&firewall_kind, PROJECT "/global/firewalls/f", "{'denied':[{'IPProtocol':'tcp'}]}", "{'allowed':[{'IPProtocol':'tcp'}]}"},
    {&network_kind, PROJECT "/global/networks/n", "{'routingConfig':{'routingMode':'GLOBAL'}}", "{'routingConfig':{'routingMode':'REGIONAL'}}", NULL,
     "PATCH n {'routingConfig':{'routingMode':'GLOBAL'}}\n"},
    {&subnetwork_kind, SUBNET, "{'ipCidrRange':'10.0.0.0/16','privateIpGoogleAccess':true}", "{'ipCidrRange':'10.0.0.0/20'}", NULL,
     "POST expandIpCidrRange {'ipCidrRange':'10.0.0.0/16'}\nPOST setPrivateIpGoogleAccess {'privateIpGoogleAccess':true}\n"},
    {&subnetwork_kind, SUBNET, "{'ipCidrRange':'10.0.0.0/24'}", "{'ipCidrRange':'10.0.0.0/20'}"},
    {&subnetwork_kind, SUBNET, "{'secondaryIpRanges':[" RANGE("a", "10.1.0.0/16") "]}",
     "{'fingerprint':'f','secondaryIpRanges':[" RANGE("a", "10.1.0.0/20") "," RANGE("b", "10.2.0.0/20") "," RANGE("gke-c-pods-0123abcd", "10.3.0.0/20") "]}", "secondaryIpRanges.b",
     "PATCH s {'fingerprint':'f','secondaryIpRanges':[" RANGE("b", "10.2.0.0/20") "," RANGE("gke-c-pods-0123abcd", "10.3.0.0/20") "]}\n"
     "PATCH s {'fingerprint':'f','secondaryIpRanges':[" RANGE("a", "10.1.0.0/16") "," RANGE("b", "10.2.0.0/20") "," RANGE("gke-c-pods-0123abcd", "10.3.0.0/20") "]}\n"
     "PATCH s {'fingerprint':'f','secondaryIpRanges':[" RANGE("a", "10.1.0.0/16") "," RANGE("gke-c-pods-0123abcd", "10.3.0.0/20") "]}\n"},
    {&membership_kind, PROJECT "/locations/global/memberships/m", "{'labels':{'a':'1'},'authority':{'issuer':'h/locations/z'}}", "{'authority':{'issuer':'h/zones/z'}}", NULL,
     "PATCH m?updateMask=labels {'labels':{'a':'1'}}\n"},
    {&secret_version_kind, PROJECT "/secrets/s/versions/latest", "{'payload':{'data':'bmV3'}}", "{'payload':{'data':'b2xk'}}", NULL,
     "POST s:addVersion {'payload':{'data':'bmV3'}}\n"},

    {&config_map_kind, SPACE "/configmaps/m", "{'data':{'a':'2'}}", "{'data':{'a':'1','b':'1'}}", "data.b",
     "PATCH m" APPLY "{'apiVersion':'v1','data':{'a':'2'},'kind':'ConfigMap','metadata':{'name':'m','namespace':'x'}}\n"
     "PATCH m?fieldManager=gkeform {'data':{'b':null}}\n"},
    {&config_map_kind, SPACE "/configmaps/m", "{'data':{'a':'2'}}", "{'data':{'a':'1'},'immutable':true}"},
    {&config_map_data_kind, SPACE "/configmaps/m/data", "{'data':{'a':'1'}}", "{'data':{'a':'1','theirs':'1'}}", NULL, ""},
    {&annotation_kind, SPACE "/serviceaccounts/a/annotations", "{'metadata':{'annotations':{'k.io/a':'2'}}}", "{'metadata':{'annotations':{'k.io/a':'1'}}}", NULL,
     "PATCH a?fieldManager=gkeform {'metadata':{'annotations':{'k.io/a':'2'}}}\n"},
};
/* clang-format on */

static Bench *bench_for(Arena *arena, const Case *row)
{
    Bench *bench = bench_new(arena);
    Resource *wanted = bench_want(bench, row->kind, "it", row->id, row->wanted);
    bench_own(bench, row->kind, "it", row->id, row->recorded);
    if (row->kind == &cluster_kind) {
        bench_cluster(bench, row->live);
    } else if (row->kind == &node_pool_kind) {
        json_t *pool = bench_json(arena, row->live);
        json_put_text(pool, "name", "n");
        bench_cluster(bench, text_format(arena, "{'nodePools':[%s]}", json_print(arena, pool, 0)));
    } else {
        bench_reply(bench, call_locate(arena, wanted).path, row->live);
    }
    return bench;
}

static void each_difference_has_its_request(void **state)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Case *row = &cases[i];
        Bench *bench = bench_for(*state, row);
        const Plan *plan = bench_plan(bench);
        if ((plan->changes.items[0]->action == ACTION_REPLACE) != !row->requests)
            fail_msg("%s against %s has the wrong action", row->wanted, row->live);
        if (row->requests)
            assert_string_equal(bench_requests(bench, plan), row->requests);
        assert_string_equal(bench_rules(bench), row->rules ? row->rules : "");
    }
}

static void ignored_fields_are_neither_compared_nor_forgotten(void **state)
{
    Bench *bench =
        bench_for(*state, &(Case){&config_map_kind, SPACE "/configmaps/m",
                                  "{'data':{'a':'2','b':'2'}}", "{'data':{'a':'1','b':'1'}}"});
    VEC_PUSH(*state, &bench->wanted.items[0]->lifecycle.ignored, "data.b");
    assert_contains(bench_requests(bench, bench_plan(bench)), "'data':{'a':'2','b':'1'}");

    bench = bench_for(*state,
                      &(Case){&cluster_kind, CLUSTER, "{}", "{'description':'d'}", "description"});
    resource_trace(*state, bench->wanted.items[0],
                   (Origin){"description", .left = LEFT_FOR_A_PERSON, .left_reason = "Ask."});
    const Plan *plan = bench_plan(bench);
    assert_int_equal(plan->steps.count, 0);
    assert_string_equal(plan->changes.items[0]->entry->fields.items[0], "description");
    assert_string_equal(bench_rules(bench), "left-as-it-is");
}

static Resource *want_grant(Bench *bench, const char *name, const char *body)
{
    Resource *grant = bench_want(bench, &project_grant_kind, name, NULL, body);
    grant_identify(bench->arena, grant, PROJECT);
    return grant;
}

static void a_policy_is_written_once_and_only_our_members_change(void **state)
{
    const char *policy =
        "{'auditConfigs':[1],'bindings':[{'members':['user:other','user:gone'],'role':'a'},"
        "{'condition':{'expression':'old','title':'t'},'members':['user:me'],'role':'a'},"
        "{'members':['user:mixed'],'role':'b'}],'etag':'e'}";
    Bench *bench = bench_new(*state);
    bench_reply(bench, "/v1/" PROJECT ":getIamPolicy", policy);
    want_grant(bench, "plain", "{'role':'a','member':'user:me'}");
    want_grant(bench, "twin", "{'role':'a','member':'user:me'}");
    want_grant(bench, "there", "{'role':'b','member':'user:MiXed'}");
    want_grant(bench, "limited",
               "{'role':'a','member':'user:me','condition':{'title':'t','expression':'new'}}");
    bench_own(bench, &project_grant_kind, "gone", PROJECT " a user:gone", NULL);
    const Plan *plan = bench_plan(bench);

    json_t *live = bench_json(*state, policy);
    size_t writes = 0;
    VEC_EACH(step, &plan->steps) {
        if (!(*step)->build)
            continue;
        assert_false(step_took_effect(*state, *step, live));
        live = json_at((*step)->build(*state, *step, live).body, "policy");
        assert_true(step_took_effect(*state, *step, live));
        writes++;
    }
    assert_int_equal(writes, 2); /* one grants, and a later one revokes */
    assert_true(json_equal(
        live, bench_json(
                  *state,
                  "{'auditConfigs':[1],'bindings':[{'members':['user:other','user:me'],'role':'a'},"
                  "{'condition':{'expression':'old','title':'t'},'members':['user:me'],'role':'a'},"
                  "{'members':['user:mixed'],'role':'b'},"
                  "{'condition':{'expression':'new','title':'t'},'members':['user:me'],'role':'a'}]"
                  ",'etag':'e','version':3}")));
    assert_int_equal(plan->steps.items[0]->record.count, 2); /* not the one that was there */
}

static void a_nat_is_written_beside_the_others_on_its_router(void **state)
{
    const char *router = "{'nats':[{'name':'theirs'},{'name':'n','udpIdleTimeoutSec':30}]}";
    Bench *bench = bench_for(*state, &(Case){&nat_kind, PROJECT "/regions/r/routers/r/nats/n",
                                             "{'udpIdleTimeoutSec':9}", router});
    const Step *step = bench_plan(bench)->steps.items[0];
    json_t *sent = step->build(*state, step, bench_json(*state, router)).body;
    assert_true(json_equal(
        sent,
        bench_json(*state, "{'nats':[{'name':'theirs'},{'name':'n','udpIdleTimeoutSec':9}]}")));
    assert_true(step_took_effect(*state, step, sent));

    bench->wanted.count = 0;
    step = bench_plan(bench)->steps.items[0];
    sent = step->build(*state, step, sent).body;
    assert_true(json_equal(sent, bench_json(*state, "{'nats':[{'name':'theirs'}]}")));
    assert_null(step->build(*state, step, sent).method);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        UNIT(each_difference_has_its_request),
        UNIT(ignored_fields_are_neither_compared_nor_forgotten),
        UNIT(a_policy_is_written_once_and_only_our_members_change),
        UNIT(a_nat_is_written_beside_the_others_on_its_router),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
