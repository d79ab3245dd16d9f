"""The emulator accepts what Terraform sent, and answers as Google answered."""

import json
import re
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from support.emulator import Emulator
from support.paths import EMULATOR, GOOGLE, ROOT, cases
from support.replay import replay_create

TRAFFIC = sorted(GOOGLE.glob("traffic/real-*.json"))

# The recorder gave all subnetworks here one name, so the requests cannot be told apart.
AMBIGUOUS = {"real-compute-subnetwork-private-nat"}

# Values that the server draws, measures or takes from the clock.
CHANCE = re.compile(
    r"(^|\.)(id|etag|uniqueId|oauth2ClientId|fingerprint|labelFingerprint|resourceVersion|"
    r"\w*Time|creationTimestamp|timeCreated|updated|selfLinkWithId|instanceGroupUrls|\w*ndpoint|"
    r"clusterCaCertificate|\w*Utilization|currentNodeCount|(cluster|services|pod)Ipv4Cidr(Block)?|"
    r"podRange|clusterSecondaryRangeName|maxParallelImagePulls|locations|privateEndpointSubnetwork)$"
)

# Settings that gkeform does not manage, and that came and went with Google's rollouts.
UNMANAGED = re.compile(
    r"controlPlaneEgress|nodeCreationConfig|nodeReadinessConfig|nodeImageConfig|kubeletCertInfo|"
    r"networkTierConfig|bootDisk\.provisioned|networkProfile|enableUlaInternalIpv6|"
    r"internalIpv6Range"
)

# What Google reports today, and did not yet in the older recordings.
NEWER = re.compile(r"bootDisk\.|networkConfig\.subnetwork|enableK8s|anonymousAuthenticationConfig")

# What a request repeats from an earlier reply, and the server drew.
ECHOED = ("labelFingerprint", "resourceVersion", "privateEndpointSubnetwork", "etag")


@pytest.mark.parametrize("case", cases("create"), ids=lambda case: case.name)
def test_accepts_what_terraform_sent_to_create(api, case):
    replay_create(api, case)
    recorded = json.loads((case / "expected.json").read_text())
    pools = {name.split("/")[-1] for name in api.objects("nodePools")}
    assert {pool["name"] for pool in recorded["node_pools"].values()} <= pools


def leaves(value, path=""):
    if not isinstance(value, dict) or not value:
        return {path: sorted(value, key=str) if isinstance(value, list) else value}
    inner = (leaves(item, f"{path}.{key}".lstrip(".")) for key, item in value.items())
    return {key: leaf for found in inner for key, leaf in found.items()}


def comparable(body):
    body = dict(body)
    body.pop("nodeConfig", None)
    if isinstance(body.get("state"), int):  # the recorded client asked for enums as numbers
        body["state"] = ("ENABLED", "DISABLED", "DESTROYED")[body["state"] - 1]
    body |= {f"pool {pool['name']}": pool for pool in body.pop("nodePools", [])}
    found = leaves(body)
    return {k: v for k, v in found.items() if not CHANCE.search(k) and not UNMANAGED.search(k)}


def compare(theirs, ours):
    return [
        f"{key}: Google {theirs.get(key)}, emulator {ours.get(key)}"
        for key in sorted({*theirs, *ours})
        if theirs.get(key) != ours.get(key) and (theirs.get(key) or not NEWER.search(key))
    ]


def with_our_values(request, drawn):
    if not isinstance(request, dict):
        return request
    return {
        key: drawn.get(key, value) if value and key in ECHOED else with_our_values(value, drawn)
        for key, value in request.items()
    }


def read_traffic(path):
    text = path.read_text().replace("${projectId}", "example-project")
    text = text.replace("${projectNumber}", "123456789").replace("${uniqueId}", "abc")
    calls = json.loads(re.sub(r"\$\{(\w+)\}", lambda name: name[1].lower(), text))
    api = "container" if re.match("real-(cluster|nodepool)", path.name) else ""
    if path.stem == "real-compute-router":
        del calls[0]  # a look at the project's default network
    return [
        call
        for call in calls
        if call["url"].startswith(f"https://{api}") and "/operations/" not in call["url"]
    ]


def world_of(calls):
    """The recording's project, and the version that was the default on its day."""
    world = {"projects": {"example-project": "123456789"}, "operation_ms": 0}
    for call in calls:
        if version := (call["response"] or {}).get("initialClusterVersion"):
            offer = {"defaultVersion": version, "validVersions": [version]}
            channel = call["response"]["releaseChannel"]["channel"]
            return world | {"serverConfig": {"channels": [offer | {"channel": channel}]}}
    return world


@pytest.mark.skipif(not TRAFFIC, reason="Google's recorded traffic is not here")
@pytest.mark.parametrize(
    "path", [pytest.param(path, id=path.stem) for path in TRAFFIC if path.stem not in AMBIGUOUS]
)
def test_answers_as_google_did(path):
    calls = read_traffic(path)
    makes_networks = path.stem == "real-compute-network"
    differences, drawn = [], {}
    with Emulator(EMULATOR, *[] if makes_networks else ["-assume"], world=world_of(calls)) as api:
        api.world(absent=["buckets/storagebucket-acdefault-abc"])
        for call in calls:
            url = urlsplit(call["url"])
            body = with_our_values(call["request"], drawn)
            reply = api.send(call["method"], f"{url.path}?{url.query}", body)
            assert reply.status == call["status"], (call["method"], url.path, reply.body)
            if call["method"] == "GET" and reply.status == 200 and "storage" not in url.netloc:
                drawn |= {key.split(".")[-1]: leaf for key, leaf in leaves(reply.body).items()}
                differences += compare(comparable(call["response"]), comparable(reply.body))
    assert not differences, "\n".join(dict.fromkeys(differences))


@pytest.mark.skipif(not TRAFFIC, reason="Google's discovery documents are not here")
def test_field_tables_follow_the_discovery_documents(tmp_path):
    tool = ROOT / "tools/derive_schemas.py"
    subprocess.run([sys.executable, tool, GOOGLE / "discovery", tmp_path], check=True)
    for derived in tmp_path.iterdir():
        assert derived.read_text() == (ROOT / "data/emulator/schemas" / derived.name).read_text()
