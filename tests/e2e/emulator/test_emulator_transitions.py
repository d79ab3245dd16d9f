"""Updates that GKE refuses because of what the cluster or pool has now."""

import pytest

CLUSTER = "projects/demo-project/locations/us-central1/clusters/existing"
POOL = f"{CLUSTER}/nodePools/default-pool"
ON = {"enabled": True}
MIGRATE = {"update": {"desiredDatapathProvider": "ADVANCED_DATAPATH"}}

REFUSED = {
    "control plane is too old": (CLUSTER, {"currentMasterVersion": "1.35.1-gke.2000"}, MIGRATE),
    '"default-pool" is too old': (CLUSTER, {"currentMasterVersion": "1.36.0-gke.1"}, MIGRATE),
    "cannot be switched off": (
        CLUSTER,
        {"networkConfig": {"datapathProvider": "ADVANCED_DATAPATH"}},
        {"update": {"desiredDatapathProvider": "LEGACY_DATAPATH"}},
    ),
    "locked during a migration": (
        CLUSTER,
        {"networkConfig": {"datapathProvider": "MIGRATE_TO_ADVANCED_DATAPATH"}},
        {"update": {"desiredIntraNodeVisibilityConfig": ON}},
    ),
    "DNS scope": (
        CLUSTER,
        {"networkConfig": {"dnsConfig": {"clusterDnsScope": "VPC_SCOPE"}}},
        {"update": {"desiredDnsConfig": {"clusterDnsScope": "CLUSTER_SCOPE"}}},
    ),
    "require Workload Identity": (
        CLUSTER,
        {
            "workloadIdentityConfig": {"workloadPool": "demo-project.svc.id.goog"},
            "meshCertificates": {"enableCertificates": True},
        },
        {"update": {"desiredWorkloadIdentityConfig": {}}},
    ),
    "confidential": (
        POOL,
        {"config": {"machineType": "n2d-standard-4", "confidentialNodes": ON}},
        {"machineType": "e2-standard-4"},
    ),
    "requires gVNIC": (POOL, {"config": {"gvnic": ON, "fastSocket": ON}}, {"gvnic": {}}),
}


@pytest.mark.parametrize("words", REFUSED)
def test_refused(api, words):
    name, has, request = REFUSED[words]
    api.patch(name, has)
    reply = api.send("PUT", f"/v1/{name}", request)
    assert reply.status == 400
    assert words in reply.body["error"]["message"]
