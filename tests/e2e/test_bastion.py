"""The bastion block, and examples/private-with-agent through its whole life."""

import base64
import json

import pytest

from support.paths import ROOT
from support.workspace import call, hcl

FIRST, SECOND = "first.atlasv1.hush1", "second.atlasv1.hush2"
CLUSTER = "projects/demo-project/locations/us-central1/clusters/demo"
AUTHORIZED = [{"cidr_block": "198.51.100.0/24", "display_name": "office"}]


def bastion(**arguments):
    lines = "".join(f"  {name} = {hcl(value)}\n" for name, value in arguments.items())
    return f'bastion "main" {{\n{lines}}}\n'


def only(cloud, collection):
    (found,) = [item for name, item in cloud.objects(collection).items() if "bastion" in name]
    return found


def script_of(template):
    items = template["properties"]["metadata"]["items"]
    return next(item["value"] for item in items if item["key"] == "startup-script")


def test_public_private_token_new_token_public(work, cloud):
    work.load(ROOT / "examples/private-with-agent")
    work.env |= {"TF_VAR_project_id": "demo-project", "TF_VAR_region": "us-central1"}
    stages = [(False, None), (True, None), (True, FIRST), (True, SECOND), (False, SECOND)]
    printed, clusters, templates, machines = [], set(), [], []
    for private, token in stages:
        work.env["TF_VAR_disable_public_endpoint"] = json.dumps(private)
        work.env |= {"TF_VAR_tfc_agent_token": token} if token else {}
        for done in (work.run("plan", "-json", "-show-requests"), work.apply()):
            printed += [done.stdout, done.stderr]
        work.assert_converged()

        cluster = cloud.get(CLUSTER.replace("/clusters/demo", "/clusters/payments"))
        endpoints = cluster["controlPlaneEndpointsConfig"]["ipEndpointsConfig"]
        (pool,) = pools_of(cloud, "payments")
        assert endpoints["enablePublicEndpoint"] is not private
        assert pool["networkConfig"].get("enablePrivateNodes", False) is private
        blocks = endpoints["authorizedNetworksConfig"]["cidrBlocks"]
        assert "10.16.0.0/22" in [block["cidrBlock"] for block in blocks]
        clusters.add(cluster["id"])
        templates.append(only(cloud, "instanceTemplates")["name"])
        machines.append(only(cloud, "instances")["name"])
        assert ("docker" in script_of(only(cloud, "instanceTemplates")).lower()) is bool(token)

    assert len(clusters) == 1
    for names in (templates, machines):
        assert [a != b for a, b in zip(names, names[1:], strict=False)] == [
            False,
            True,
            True,
            False,
        ]

    stored = [path.read_text() for path in work.path.rglob("*") if path.is_file()]
    for token in (FIRST, SECOND):
        forms = (token, base64.b64encode(token.encode()).decode())
        assert not [text for text in printed + stored if any(form in text for form in forms)]
        sent = [r["path"] for r in cloud.requests() if any(f in json.dumps(r) for f in forms)]
        assert [path.rsplit(":")[-1] for path in sent] == ["addVersion"]


def pools_of(cloud, cluster):
    return [pool for name, pool in cloud.objects("nodePools").items() if f"/{cluster}/" in name]


def test_the_endpoint_closes_last(work, cloud):
    work.write("main.tf", call("private-cluster", enable_private_nodes=False))
    work.apply()
    cloud.clear_requests()
    work.write("main.tf", call("private-cluster", enable_private_endpoint=True))
    work.write("bastion.gkeform", bastion())
    work.apply()
    *earlier, last = cloud.writes()
    assert '"enablePublicEndpoint": false' in json.dumps(last["body"])
    assert any(write["path"].endswith("/instanceGroupManagers") for write in earlier)


def test_it_needs_only_the_cluster_and_goes_away_whole(work, cloud):
    work.write("main.tf", call())
    work.apply()
    before = cloud.objects()
    work.write("bastion.gkeform", bastion(members=["user:a@example.com"]))
    work.apply()
    work.assert_converged()

    properties = only(cloud, "instanceTemplates")["properties"]
    assert "accessConfigs" not in properties["networkInterfaces"][0]
    assert properties["shieldedInstanceConfig"]["enableSecureBoot"]
    assert only(cloud, "firewalls")["sourceRanges"] == ["35.235.240.0/20"]
    # Starting a list of authorized networks would shut everyone else out.
    assert cloud.get(CLUSTER) == before[CLUSTER]

    (work / "bastion.gkeform").unlink()
    work.apply("-allow-destroy=all")
    assert [name for name in cloud.objects() if "bastion" in name and "operation" not in name] == []


@pytest.mark.parametrize(
    "change",
    [
        {"machine_type": "e2-medium"},
        {"image": "projects/debian-cloud/global/images/family/debian-13"},
        {"disk_size_gb": "30"},
        {"startup_script": "echo hello"},
        {"subnetwork": "extra-subnet"},
    ],
)
def test_any_change_makes_a_new_template(work, cloud, change):
    def template():
        changes = work.json("plan", "-show-requests")
        return {
            word
            for word in json.dumps(changes).split('"')
            if word.startswith("demo-bastion-") and len(word) == 23
        }

    work.write("main.tf", call())
    work.write("bastion.gkeform", bastion())
    first = template()
    assert len(first) == 1 and template() == first
    work.write("bastion.gkeform", bastion(**change))
    assert len(template() | first) == 2


def test_an_existing_secret_is_never_read_and_a_new_version_rolls_the_vm(work, cloud):
    def add_version():
        cloud.call("POST", f"{secrets}/agent:addVersion", {"payload": {"data": "aHVzaA=="}})

    secrets = "/v1/projects/demo-project/secrets"
    work.write("main.tf", call())
    work.write("bastion.gkeform", bastion(tfc_agent_secret="agent"))
    assert "no such secret" in work.run("plan", code=1).stderr
    cloud.call("POST", f"{secrets}?secretId=agent", {"replication": {"automatic": {}}})
    add_version()
    work.apply()
    first = only(cloud, "instances")["name"]
    add_version()
    work.apply()
    assert only(cloud, "instances")["name"] != first
    assert "secrets/agent/versions/2" in script_of(only(cloud, "instanceTemplates"))
    assert not [request for request in cloud.requests() if request["path"].endswith(":access")]


def test_a_successor_that_fails_says_why_and_the_old_vm_stays(work, cloud):
    work.write("main.tf", call())
    work.write("bastion.gkeform", bastion())
    work.apply()
    old = only(cloud, "instances")["name"]
    cloud.world(guest_attributes={"gkeform/status": "failed: installing Docker"})
    work.write("bastion.gkeform", bastion(machine_type="e2-medium"))
    assert "installing Docker" in work.apply(code=1).stderr
    assert old in [vm["name"] for vm in cloud.objects("instances").values()]

    cloud.world(guest_attributes={"gkeform/status": "ready"})
    work.apply()
    work.assert_converged()
    assert only(cloud, "instances")["name"] != old


def test_it_does_not_replace_the_vm_that_it_runs_on(work, cloud):
    work.write("main.tf", call())
    work.write("bastion.gkeform", bastion())
    work.apply()
    cloud.clear_requests()
    work.env["GCE_METADATA_HOST"] = cloud.address
    work.write("bastion.gkeform", bastion(machine_type="e2-medium"))
    assert "the VM that gkeform runs on" in work.apply(code=1).stderr
    assert cloud.writes() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"machine_typ": "x"}, 'Did you mean "machine_type"?'),
        ({"members": "user:a@example.com"}, "cannot take this value"),
        ({"members": [None]}, "an item is null"),
        ({"members": ["a@example.com"]}, "Member has no type"),
        ({"zone": "europe-west1-b"}, "Choose a zone in us-central1"),
        ({"name": "Jump Host"}, "Invalid bastion name"),
        ({"tfc_agent_token": "hush", "tfc_agent_secret": "s"}, "not both"),
        ({"tfc_agent_tokn": "hush"}, 'Did you mean "tfc_agent_token"?'),
        ({"startup_script": "${sensitive(1)}"}, "Secret Manager"),
        ({"cluster": "elsewhere"}, "Which cluster"),
    ],
)
def test_a_wrong_argument(work, arguments, message):
    work.write("main.tf", call())
    work.write("bastion.gkeform", bastion(**arguments))
    said = work.run("validate", code=1).stderr
    assert message in said and "hush" not in said


def test_with_two_clusters_it_serves_the_one_it_names(work, cloud):
    other = call(label="other", name="other", master_authorized_networks=AUTHORIZED)
    work.write("main.tf", call() + other)
    work.write("bastion.gkeform", bastion())
    assert "Which cluster" in work.run("validate", code=1).stderr
    work.write("bastion.gkeform", bastion(cluster="${module.other}"))
    work.apply()
    work.assert_converged()
    assert "other-bastion" in json.dumps(
        cloud.get(CLUSTER.replace("/clusters/demo", "/clusters/other"))
    )
