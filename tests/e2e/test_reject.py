"""Where Terraform fails, gkeform does what was meant, or names the input before it writes."""

import json
from pathlib import Path

import pytest

from support.emulator import Emulator
from support.paths import cases
from support.workspace import Workspace

# The input that the error must name.
REFUSED = {
    "autopilot-stateful-ha": "stateful_ha",
    "cluster-ipv4-cidr": "cluster_ipv4_cidr",
    "compute-class-with-network-tags": "network_tags",
    "duplicate-pool-name": "node_pools",
    "old-version-without-services-range": "ip_range_services",
    "unknown-pod-range-with-firewall": "pod_range",
    "zonal-without-zones": "zones",
}

# The end of an object's name, and something that the object must then hold.
WORKING = {
    "gke-node-pool-sysctls-alone": ("/nodePools/tuned", '"net.core.somaxconn": "4096"'),
    "gke-standard-inline-pool": ("/nodePools/inline", '"initialNodeCount": 2'),
    "null-version-without-services-range": ("/clusters/demo", '"status": "RUNNING"'),
    "shadow-rules-alone": ("/firewalls/gke-shadow-demo-vms", '"sourceRanges": ["10.0.0.0/20"]'),
    "webhook-rule-without-range": ("/gke-demo-webhooks", '"sourceRanges": ["10.0.0.0/20"]'),
}


@pytest.mark.parametrize("case", cases("reject"), ids=lambda case: case.name)
def test_reject(work: Workspace, cloud: Emulator, case: Path) -> None:
    work.load(case)
    if case.name in REFUSED:
        assert REFUSED[case.name] in work.apply(code=1).stderr
        assert cloud.writes() == []
        return

    # The safer variant's default control plane range happens to lie inside the world's subnetwork.
    flags = ["-ignore=address-overlap"] if case.name.startswith("null-version") else []
    work.apply(*flags)
    ending, content = WORKING[case.name]
    [made] = [found for name, found in cloud.objects().items() if name.endswith(ending)]
    assert content in json.dumps(made)
    work.assert_converged(*flags)
