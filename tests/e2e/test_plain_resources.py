"""The plain resources: what their arguments send, and that none is dropped without a word."""

import base64

import pytest

from support.emulator import Emulator
from support.workspace import Workspace, call

PROVIDER = 'provider "google" {\n  project = "demo-project"\n  zone    = "us-central1-a"\n}\n'
GLOBAL = "projects/demo-project/global"
REGION = "projects/demo-project/regions/us-central1"

NETWORK = """
resource "google_compute_network" "main" {
  name                    = "net"
  auto_create_subnetworks = false
  routing_mode            = "GLOBAL"
  mtu                     = 1500
}

resource "google_compute_subnetwork" "main" {
  name                     = "nodes"
  network                  = google_compute_network.main.self_link
  ip_cidr_range            = "10.80.0.0/20"
  private_ip_google_access = true
  log_config {
    flow_sampling = 0.25
  }
  dynamic "secondary_ip_range" {
    for_each = { pods = "10.96.0.0/14", services = "10.81.0.0/20" }
    content {
      range_name    = secondary_ip_range.key
      ip_cidr_range = secondary_ip_range.value
    }
  }
}

resource "google_compute_router" "main" {
  name    = "router"
  network = google_compute_network.main.name
  region  = google_compute_subnetwork.main.region
  bgp {
    asn = 64514
  }
}

resource "google_compute_router_nat" "main" {
  name                               = "nat"
  router                             = google_compute_router.main.name
  nat_ip_allocate_option             = "AUTO_ONLY"
  source_subnetwork_ip_ranges_to_nat = "LIST_OF_SUBNETWORKS"
  subnetwork {
    name                    = google_compute_subnetwork.main.name
    source_ip_ranges_to_nat = ["ALL_IP_RANGES"]
  }
  log_config {
    enable = true
    filter = "ERRORS_ONLY"
  }
}

resource "google_compute_firewall" "main" {
  name          = "web"
  network       = google_compute_network.main.id
  description   = "one"
  source_ranges = ["10.0.0.0/8"]
  allow {
    protocol = "TCP"
    ports    = [80, "8000-8080"]
  }
  lifecycle {
    ignore_changes = [description]
  }
}

output "gateway" {
  value = google_compute_subnetwork.main.gateway_address
}
"""

PROJECT = """
resource "google_project_service" "kept" {
  service = "kept.googleapis.com"
}

resource "google_project_service" "passing" {
  service            = "passing.googleapis.com"
  disable_on_destroy = true
}

resource "google_service_account" "app" {
  account_id   = "app-account"
  display_name = "App"
}

resource "google_project_iam_member" "app" {
  project = "demo-project"
  role    = "roles/viewer"
  member  = google_service_account.app.member
  condition {
    title      = "for now"
    expression = "request.time < timestamp('2030-01-01T00:00:00Z')"
  }
}
"""

KUBERNETES = """
resource "kubernetes_namespace" "app" {
  metadata {
    name   = "app"
    labels = { tier = 1 }
  }
}

resource "kubernetes_config_map_v1" "app" {
  metadata {
    name      = "settings"
    namespace = kubernetes_namespace.app.id
  }
  data = { "app.ini" = "debug = no", empty = "" }
}

resource "kubernetes_secret" "app" {
  metadata {
    name = "keys"
  }
  data        = { "tls.key" = "hunter2" }
  binary_data = { raw = "AAEC" }
}
"""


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


def test_an_api_is_disabled_only_when_that_is_asked_for(work: Workspace, cloud: Emulator):
    cloud.world(disabled_services={"demo-project": ["kept.googleapis.com", "passing.googleapis.com"]})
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

    assert f"cannot send {setting.split()[0]}" in work.run("plan").stderr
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
