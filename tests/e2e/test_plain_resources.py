"""The plain resources: what their arguments send, and that none is dropped without a word."""

import base64
import re

import pytest

from support.emulator import Emulator
from support.paths import ROOT
from support.workspace import Workspace, call

PROVIDER = 'provider "google" {\n  project = "demo-project"\n  zone    = "us-central1-a"\n}\n'
GLOBAL = "projects/demo-project/global"
REGION = "projects/demo-project/regions/us-central1"
NETWORK = (ROOT / "tests/cases/plain/network.tf").read_text()
PROJECT = (ROOT / "tests/cases/plain/project.tf").read_text()
KUBERNETES = (ROOT / "tests/cases/plain/kubernetes.tf").read_text()


def test_a_network_is_made_as_written_and_changed_in_place(work: Workspace, cloud: Emulator):
    work.write("main.tf", PROVIDER + NETWORK)
    work.apply()

    assert cloud.get(f"{GLOBAL}/networks/net")["routingConfig"]["routingMode"] == "GLOBAL"
    subnet = cloud.get(f"{REGION}/subnetworks/nodes")
    assert [each["rangeName"] for each in subnet["secondaryIpRanges"]] == ["pods", "services"]
    assert (subnet["logConfig"]["enable"], subnet["logConfig"]["flowSampling"]) == (True, 0.25)
    [nat] = cloud.get(f"{REGION}/routers/router")["nats"]
    assert nat["subnetworks"][0]["name"].endswith(f"{REGION}/subnetworks/nodes")
    rule = cloud.get(f"{GLOBAL}/firewalls/web")
    assert rule["allowed"] == [{"IPProtocol": "tcp", "ports": ["80", "8000-8080"]}]
    assert work.json("output", "gateway") == "10.80.0.1"
    work.assert_converged()

    changed = NETWORK.replace('"one"', '"two"').replace("0.25", "1").replace("ERRORS_ONLY", "ALL")
    work.write("main.tf", PROVIDER + changed)
    assert work.changes() == {
        "google_compute_subnetwork.main": ["update"],
        "google_compute_router_nat.main": ["update"],
    }
    work.apply()
    work.assert_converged()


def test_unknown_arguments_pass_validate_and_stop_a_plan(work: Workspace, cloud: Emulator):
    files = re.sub(
        r"(?m)^( +(?!for_each|ignore_changes)\w+ += ).*", r"\1var.x", NETWORK + PROJECT + KUBERNETES
    )
    work.write("main.tf", PROVIDER + call() + files + 'variable "x" {}\n')
    assert work.json("validate")["valid"]
    assert "-var" in work.run("plan", "-input=false", code=1).stderr
    assert cloud.writes() == []


def test_an_api_is_disabled_only_when_that_is_asked_for(work: Workspace, cloud: Emulator):
    cloud.world(
        disabled_services={"demo-project": ["kept.googleapis.com", "passing.googleapis.com"]}
    )
    work.write("main.tf", PROVIDER + PROJECT)
    work.apply()
    policy = cloud.call(
        "POST", "/v1/projects/demo-project:getIamPolicy", {"options": {"requestedPolicyVersion": 3}}
    )
    [binding] = [each for each in policy["bindings"] if each["role"] == "roles/viewer"]
    assert binding["condition"]["title"] == "for now"
    assert binding["members"] == ["serviceAccount:app-account@demo-project.iam.gserviceaccount.com"]
    work.assert_converged()

    work.run("destroy", "-auto-approve")
    disabled = [write["path"] for write in cloud.writes() if write["path"].endswith(":disable")]
    assert disabled == ["/v1/projects/demo-project/services/passing.googleapis.com:disable"]


def test_kubernetes_objects_go_to_the_only_cluster(work: Workspace, cloud: Emulator):
    work.write("main.tf", call() + KUBERNETES)
    shown = work.run("plan").stdout + work.run("plan", "-json").stdout + work.apply().stderr

    objects = {name.split("/clusters/demo/")[-1]: found for name, found in cloud.objects().items()}
    assert objects["namespaces/app"]["metadata"]["labels"]["tier"] == "1"
    assert objects["namespaces/app/configmaps/settings"]["data"] == {
        "app.ini": "debug = no",
        "empty": "",
    }
    encoded = base64.b64encode(b"hunter2").decode()
    assert objects["namespaces/default/secrets/keys"]["data"] == {"tls.key": encoded, "raw": "AAEC"}
    assert "hunter2" not in shown
    assert encoded not in shown
    work.assert_converged()


def test_kubernetes_objects_without_a_cluster_are_left(work: Workspace, cloud: Emulator):
    work.write("main.tf", call(label="a", name="a") + call(label="b", name="b") + KUBERNETES)
    done = work.run("plan", "-ignore=all")
    assert "kubernetes_secret.app" in done.stdout + done.stderr
    assert not [address for address in work.changes("-ignore=all") if "kubernetes" in address]


@pytest.mark.parametrize(
    "setting",
    ["delete_default_routes_on_create = true", 'something_newer = "x"', "params {\n tint = 1\n}"],
)
def test_what_cannot_be_sent_leaves_the_resource_to_terraform(
    work: Workspace, cloud: Emulator, setting: str
):
    block = 'resource "google_compute_network" "main" {\n name = "net"\n %s\n}\n'
    work.write("main.tf", PROVIDER + block % "")
    work.apply()
    work.write("main.tf", PROVIDER + block % setting)

    done = work.run("plan")
    assert f"cannot send its {setting.split()[0]}" in " ".join((done.stdout + done.stderr).split())
    assert work.changes() == {}
    work.run("validate")


@pytest.mark.parametrize(
    ("kind", "body", "message"),
    [
        ("network", 'name = "a"\n routing_mod = "GLOBAL"', 'Did you mean "routing_mode"?'),
        ("network", 'name = "a"\n mtu = "large"', "mtu must be a whole number"),
        ("network", 'name = "a"\n deletion_policy = "KEEP"', "DELETE, ABANDON or PREVENT"),
        ("router", 'name = "a"', "needs network"),
        ("router", 'name = "a"\n network = "b"\n bgp {\n}', "bgp[0] needs asn"),
        ("firewall", 'name = "a"\n network = "b"\n source_tags = "c"', "must be a list"),
        ("firewall", 'name = "a"\n network = "b"\n source_ranges = []', "0.0.0.0/0"),
    ],
)
def test_a_mistake_is_named(work: Workspace, kind: str, body: str, message: str):
    work.write("main.tf", f'{PROVIDER}resource "google_compute_{kind}" "a" {{\n {body}\n}}\n')
    assert message in " ".join(work.run("validate", code=1).stderr.split())


@pytest.mark.parametrize(
    "guard", ['deletion_policy = "PREVENT"', "lifecycle {\n prevent_destroy = true\n}"]
)
def test_a_guarded_resource_is_not_replaced(work: Workspace, cloud: Emulator, guard: str):
    block = f'resource "google_compute_network" "main" {{\n name = "%s"\n {guard}\n}}\n'
    work.write("main.tf", PROVIDER + block % "one")
    work.apply()
    work.write("main.tf", PROVIDER + block % "two")
    assert "prevent_destroy" in work.apply("-allow-destroy=all", code=1).stderr
    assert cloud.get(f"{GLOBAL}/networks/one")
