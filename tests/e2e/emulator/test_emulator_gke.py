"""The emulator's GKE refuses what Google refuses, and rewrites what Google rewrites."""

import json

import pytest

from support.paths import ROOT, cases

PLACE = "projects/demo-project/locations/us-central1"
CLUSTERS = f"/v1/{PLACE}/clusters"
NAME = f"{PLACE}/clusters/existing"
CLUSTER = f"/v1/{NAME}"
POOL = f"{CLUSTER}/nodePools/default-pool"


def cluster(**members):
    return {"cluster": {"name": "c", "initialNodeCount": 1} | members}


def endpoints(**members):
    return {"controlPlaneEndpointsConfig": {"ipEndpointsConfig": members}}


def refusal(reply):
    assert reply.status == 400, reply.body
    return reply.body["error"]["message"]


def update(api, **members):
    api.write("PUT", CLUSTER, {"update": members})
    return api.call("GET", CLUSTER)


BAD_CLUSTERS = {
    'Unknown name "shieldedNode"': {"shieldedNode": {}},
    "Unknown name \"on\" at 'cluster.legacyAbac'": {"legacyAbac": {"on": True}},
    'Unknown name "protectConfig"': {"protectConfig": {}},
    "'cluster.legacyAbac.enabled' (bool)": {"legacyAbac": {"enabled": "yes"}},
    "'cluster.initialNodeCount' (int32), 1.5": {"initialNodeCount": 1.5},
    "'cluster.initialNodeCount' (int32), 3000000000": {"initialNodeCount": 3_000_000_000},
    "'cluster.locations' (list": {"locations": "us-central1-a"},
    "'cluster.locations[0]'": {"locations": [None]},
    "'cluster.resourceLabels[a]'": {"resourceLabels": {"a": 1}},
    "'cluster.releaseChannel.channel' (enum": {"releaseChannel": {"channel": "regular"}},
    "(duration)": {"nodeConfig": {"maxRunDuration": "1h"}},
    "(time)": {"maintenancePolicy": {"window": {"recurringWindow": {"window": {"endTime": "x"}}}}},
    "cluster.name": {"name": "Upper"},
    "must be greater than zero": {"initialNodeCount": 0},
    "Please only provide a node pool": {"nodePools": [{"name": "p"}]},
    "not a valid zone": {"locations": ["us-east1-b"]},
    'Network "projects/demo-project/global/networks/x"': {"network": "x"},
    'does not have a subnetwork "x"': {"network": "demo-net", "subnetwork": "x"},
    'Secondary range "x"': {"ipAllocationPolicy": {"clusterSecondaryRangeName": "x"}},
    "not a valid CIDR": {"clusterIpv4Cidr": "10.0.0.0"},
    "must be a /28": {"privateClusterConfig": {"masterIpv4CidrBlock": "172.16.0.0/24"}},
    "networks must be enabled": endpoints(enablePublicEndpoint=False),
    "cannot be enabled if private": endpoints(
        enablePublicEndpoint=False,
        authorizedNetworksConfig={"enabled": True, "gcpPublicCidrsAccessEnabled": True},
    ),
    "at most 100": endpoints(
        authorizedNetworksConfig={"cidrBlocks": [{"cidrBlock": "10.0.0.0/8"}] * 101}
    ),
    "Cannot specify both": endpoints(enablePublicEndpoint=True)
    | {"privateClusterConfig": {"enablePrivateEndpoint": True}},
    "ADVANCED_DATAPATH is not allowed": {
        "networkPolicy": {"enabled": True},
        "networkConfig": {"datapathProvider": "ADVANCED_DATAPATH"},
    },
    "addon must be enabled": {"networkPolicy": {"enabled": True}},
    '"STABLE" channel supported': {
        "releaseChannel": {"channel": "STABLE"},
        "initialClusterVersion": "1.35",
    },
    '"1.3" is unsupported': {"initialClusterVersion": "1.3"},
}

BAD_POOLS = {
    "less than 40": {"name": "p" * 41},
    "greater version than master": {"version": "1.35"},
    '"2.0" is unsupported': {"version": "2.0"},
    "mutually exclusive": {
        "autoscaling": {"enabled": True, "maxNodeCount": 1, "totalMaxNodeCount": 3}
    },
    "at least its minimum": {
        "autoscaling": {"enabled": True, "minNodeCount": 2, "maxNodeCount": 1}
    },
    "label is not allowed": {"config": {"labels": {"node-role.kubernetes.io/x": "y"}}},
    "is reserved": {"config": {"metadata": {"startup-script": "true"}}},
    "does not exist": {"config": {"serviceAccount": "nobody@demo-project.iam.gserviceaccount.com"}},
    'Secondary range "x"': {"networkConfig": {"podRange": "x"}},
}

BAD_UPDATES = {
    "Must specify a field": {},
    "Only one update": {"desiredShieldedNodes": {}, "desiredReleaseChannel": {}},
    "both services": {"desiredLoggingService": "none"},
    "at most one minor": {"desiredMasterVersion": "1.33"},
    "not one of the cluster's": {"removedAdditionalPodRangesConfig": {"podRangeNames": ["pods-b"]}},
    'Secondary range "x"': {"additionalPodRangesConfig": {"podRangeNames": ["x"]}},
    "does not carry out": {"desiredParentProductConfig": {}},
}


def test_a_refused_request_says_why_and_changes_no_cluster(api):
    before = api.objects("clusters"), api.objects("nodePools")
    for said, members in BAD_CLUSTERS.items():
        assert said in refusal(api.send("POST", CLUSTERS, cluster(**members)))
    for said, members in BAD_POOLS.items():
        body = {"nodePool": {"name": "p"} | members}
        assert said in refusal(api.send("POST", f"{CLUSTER}/nodePools", body))
    for said, members in BAD_UPDATES.items():
        assert said in refusal(api.send("PUT", CLUSTER, {"update": members}))
    assert "Invalid JSON" in refusal(api.send("POST", CLUSTERS, b'{"cluster":'))
    assert "Must specify a field" in refusal(api.send("PUT", POOL, {"name": "default-pool"}))
    assert "does not exist" in refusal(api.send("GET", CLUSTERS.replace("us-central1", "mars")))
    assert (api.objects("clusters"), api.objects("nodePools")) == before
    assert not api.objects("operations")


@pytest.mark.parametrize("case", cases("change"), ids=lambda case: case.name)
def test_a_recorded_change_is_well_formed(api, case):
    """The bodies are read before the cluster is looked for, so a good one gets as far as a 404."""
    for call in json.loads((case / "expected.json").read_text())["requests"]:
        if "/clusters/" in call["path"]:
            reply = api.send(call["method"], call["path"], call["body"])
            assert reply.status == 404, reply.body


def test_every_field_of_a_pool_update_is_carried_out(api):
    schemas = json.loads((ROOT / "data/emulator/schemas/container.json").read_text())
    samples = {
        "accelerators": [{"acceleratorType": "nvidia-l4"}],
        "consolidationDelay": "60s",
        "diskSizeGb": "50",
        "flexStart": True,
        "locations": ["us-central1-f"],
        "maxRunDuration": "60s",
        "nodeNetworkConfig": {"enablePrivateNodes": False},
        "nodeVersion": "1.33",
        "storagePools": ["pool"],
    }
    addresses = {"clusterId", "etag", "name", "nodePoolId", "projectId", "zone"}
    for field, kind in schemas["UpdateNodePoolRequest"].items():
        if field not in addresses:
            api.write("PUT", POOL, {field: samples.get(field, "x" if kind == "string" else {})})
    pool = api.call("GET", POOL)
    assert (pool["config"]["diskSizeGb"], pool["config"]["bootDisk"]["sizeGb"]) == (50, "50")
    assert (pool["version"], pool["networkConfig"]["enablePrivateNodes"]) == (
        "1.33.9-gke.1100",
        False,
    )
    assert [url.split("/")[8] for url in pool["instanceGroupUrls"]] == ["us-central1-f"]


def test_updates_reach_their_fields(api):
    extra = {"subnetwork": "extra-subnet", "podIpv4RangeNames": ["extra-pods"]}
    update(api, desiredAdditionalIpRangesConfig={"additionalIpRangesConfigs": [extra]})
    update(api, additionalPodRangesConfig={"podRangeNames": ["pods-b"]})
    update(
        api,
        additionalPodRangesConfig={"podRangeNames": ["pods-c"]},
        removedAdditionalPodRangesConfig={"podRangeNames": ["pods-b"]},
    )
    update(api, desiredAddonsConfig={"dnsCacheConfig": {"enabled": False}})
    update(api, desiredIntraNodeVisibilityConfig={"enabled": True})
    update(api, desiredLoggingConfig={"componentConfig": {}})
    update(api, desiredFleet={"project": "fleet-project"})
    swap = {"update": {"desiredFleet": {"project": "host-project"}}}
    assert "leave its fleet" in refusal(api.send("PUT", CLUSTER, swap))
    update(api, desiredNodePoolAutoscaling={"enabled": True, "maxNodeCount": 2})
    api.write("POST", f"{POOL}:setManagement", {"management": {"autoRepair": True}})
    read = update(api, desiredImageType="ubuntu_containerd")

    policy, pool = read["ipAllocationPolicy"], read["nodePools"][0]
    assert policy["additionalIpRangesConfigs"][0]["subnetwork"].startswith("projects/")
    assert policy["additionalPodRangesConfig"] == {"podRangeNames": ["pods-c"]}
    assert read["addonsConfig"]["dnsCacheConfig"] == {}
    assert read["addonsConfig"]["kubernetesDashboard"] == {"disabled": True}
    assert read["networkConfig"]["enableIntraNodeVisibility"]
    assert (read["loggingService"], read["monitoringService"] == "none") == ("none", False)
    assert read["fleet"]["membership"].endswith("/memberships/existing")
    assert pool["autoscaling"] == {"enabled": True, "maxNodeCount": 2, "locationPolicy": "BALANCED"}
    assert pool["management"] == {"autoRepair": True}
    assert pool["config"]["imageType"] == "UBUNTU_CONTAINERD"


def test_zero_values_vanish_unless_they_are_tracked(api):
    sent = cluster(
        shieldedNodes={"enabled": False},
        description="",
        defaultMaxPodsConstraint={"maxPodsPerNode": 32},
        meshCertificates={"enableCertificates": False},
        status="ERROR",
    )
    api.write("POST", CLUSTERS, sent)
    read = api.call("GET", f"{CLUSTERS}/c")
    assert read["shieldedNodes"] == {} and "description" not in read
    assert read["defaultMaxPodsConstraint"] == {"maxPodsPerNode": "32"}
    assert read["meshCertificates"] == {"enableCertificates": False}
    assert (read["status"], read["nodePools"][0]["podIpv4CidrSize"]) == ("RUNNING", 26)
    assert read["locations"] != sorted(read["locations"])


def test_a_client_certificate_comes_only_when_asked_for(api):
    asked = {"clientCertificateConfig": {"issueClientCertificate": True}}
    api.write("POST", CLUSTERS, cluster(masterAuth=asked))
    assert {"clientCertificate", "clientKey"} <= set(api.call("GET", f"{CLUSTERS}/c")["masterAuth"])
    assert "clientKey" not in api.call("GET", CLUSTER)["masterAuth"]


def test_only_v1beta1_shows_beta_fields(api):
    stable, beta = api.call("GET", CLUSTER), api.call("GET", f"/v1beta1/{NAME}")
    assert "protectConfig" in beta and "protectConfig" not in stable
    assert "nodeMetadata" in str(beta["nodePools"]) and "nodeMetadata" not in str(stable)
    assert beta["selfLink"] == stable["selfLink"].replace("/v1/", "/v1beta1/")


def test_a_change_shows_only_when_its_operation_ends(api):
    api.fault("stall_operation")
    operation = api.call("PUT", CLUSTER, {"update": {"desiredShieldedNodes": {}}})
    during = api.call("GET", CLUSTER)
    assert (during["status"], during["shieldedNodes"]) == ("RECONCILING", {"enabled": True})
    assert "/projects/123456789012/" in operation["targetLink"]
    api.release()
    assert "statusMessage" not in api.wait(operation)
    after = api.call("GET", CLUSTER)
    assert (after["status"], after["shieldedNodes"]) == ("RUNNING", {})


def test_conflicts(api):
    def add_pool(name):
        return api.send("POST", f"{CLUSTER}/nodePools", {"nodePool": {"name": name}})

    api.start_operation(f"{NAME}/nodePools/default-pool", "AUTO_REPAIR_NODES")
    own = api.start_operation(NAME)
    error = add_pool("a").body["error"]
    assert error["message"] == f"Cluster is running incompatible operation {own['name']}."
    assert error["details"][0]["reason"] == "CLUSTER_ALREADY_HAS_OPERATION"
    api.release()

    api.fault("stall_operation", method="POST", times=-1)
    assert [add_pool(name).status for name in "abcdefa"] == [200] * 5 + [429, 409]
    assert "incompatible" in refusal(api.send("DELETE", f"{CLUSTER}/nodePools/a"))
    assert "incompatible" in refusal(api.send("DELETE", CLUSTER))
    listed = api.call("GET", "/v1/projects/demo-project/locations/-/operations")["operations"]
    assert sum(operation["status"] == "RUNNING" for operation in listed) == 5


def test_a_failed_create_leaves_the_cluster_in_error(api):
    api.fault("fail_operation", message="No machines.")
    operation = api.wait(api.call("POST", CLUSTERS, cluster()))
    assert operation["statusMessage"] == operation["error"]["message"] == "No machines."
    assert api.call("GET", f"{CLUSTERS}/c")["status"] == "ERROR"
    assert api.send("POST", CLUSTERS, cluster()).status == 409
    assert "only be deleted" in refusal(api.send("POST", f"{CLUSTERS}/c:setLegacyAbac", {}))
    api.write("DELETE", f"{CLUSTERS}/c")
    assert not [name for name in api.objects() if "/clusters/c" in name or "/gke-c-" in name]


def test_a_node_upgrade_can_be_cancelled(api):
    api.fault("stall_operation")
    operation = api.call("PUT", POOL, {"machineType": "n2-standard-2"})
    cancel = f"/v1/{PLACE}/operations/{operation['name']}:cancel"
    api.call("POST", cancel)
    assert "aborted" in api.wait(operation)["statusMessage"]
    assert api.call("GET", POOL)["config"]["machineType"] == "e2-medium"
    assert "Only a running" in refusal(api.send("POST", cancel))


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("PUT", CLUSTER, {"update": {"etag": "old", "desiredShieldedNodes": {}}}, 409),
        ("PUT", POOL, {"etag": "old", "tags": {}}, 409),
        ("POST", f"{CLUSTER}:setResourceLabels", {"labelFingerprint": "old"}, 400),
        ("POST", f"{CLUSTER}:setResourceLabels", {}, 400),
        (
            "POST",
            f"{CLUSTER}:setMaintenancePolicy",
            {"maintenancePolicy": {"resourceVersion": "old"}},
            400,
        ),
    ],
)
def test_a_stale_token_is_refused(api, method, path, body, status):
    reply = api.send(method, path, body)
    assert (reply.status, "does not match" in reply.body["error"]["message"]) == (status, True)


def test_the_size_of_a_pool_is_in_its_groups(api):
    api.write("POST", f"{POOL}:setSize", {"nodeCount": 2})
    api.resize(f"{NAME}/nodePools/default-pool", 5)
    read = update(api, desiredLocations=["us-central1-a", "us-central1-f"])
    assert (read["currentNodeCount"], read["nodePools"][0]["initialNodeCount"]) == (10, 2)
    assert len(api.objects("instanceGroupManagers")) == 2


def test_pools_hold_the_control_plane_back(api):
    api.write("POST", f"{CLUSTER}/nodePools", {"nodePool": {"name": "old", "version": "1.32"}})
    upgrade = {"update": {"desiredMasterVersion": "1.35"}}
    assert "two minor versions" in refusal(api.send("PUT", CLUSTER, upgrade))
    update(api, desiredNodePoolId="old", desiredNodeVersion="-")
    assert api.write("PUT", CLUSTER, upgrade)["operationType"] == "UPGRADE_MASTER"
    assert api.call("GET", CLUSTER)["currentNodeVersion"] == "1.34.4-gke.1200"


def test_old_endpoint_fields_change_the_new_ones(api):
    update(api, desiredMasterAuthorizedNetworksConfig={"enabled": True})
    update(api, desiredPrivateClusterConfig={"masterGlobalAccessConfig": {"enabled": True}})
    read = update(api, desiredEnablePrivateEndpoint=True)
    ip = read["controlPlaneEndpointsConfig"]["ipEndpointsConfig"]
    assert (ip["enablePublicEndpoint"], ip["globalAccess"]) == (False, True)
    assert (read["endpoint"], "publicEndpoint" in ip) == ("127.0.0.2", False)


def test_gke_adds_taints_and_ranges_of_its_own(api):
    config = {
        "accelerators": [{"acceleratorType": "nvidia-l4"}],
        "sandboxConfig": {"type": "GVISOR"},
    }
    api.write("POST", f"{CLUSTER}/nodePools", {"nodePool": {"name": "p", "config": config}})
    taints = api.call("GET", f"{CLUSTER}/nodePools/p")["config"]["taints"]
    assert {taint["key"] for taint in taints} == {"nvidia.com/gpu", "sandbox.gke.io/runtime"}

    subnet = "projects/demo-project/regions/us-central1/subnetworks/demo-subnet"
    before = api.get(subnet)["secondaryIpRanges"]
    api.write("POST", CLUSTERS, cluster(network="demo-net", subnetwork="demo-subnet"))
    assert api.get(subnet)["secondaryIpRanges"][-1]["rangeName"].startswith("gke-c-pods-")
    api.write("DELETE", f"{CLUSTERS}/c")
    assert api.get(subnet)["secondaryIpRanges"] == before
