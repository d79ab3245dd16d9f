"""What a deletion takes with it is in the plan and needs consent, whoever made it."""

import subprocess

from support.emulator import Emulator
from support.online import CLUSTER, said, small
from support.workspace import Workspace

PROJECT = "projects/demo-project"
ROUTER = f"{PROJECT}/regions/us-central1/routers/edge"
EMAIL = "app-account@demo-project.iam.gserviceaccount.com"
PROVIDER = 'provider "google" {\n  project = "demo-project"\n  region  = "us-central1"\n}\n'
NETWORKING = """
resource "google_compute_network" "net" {
  name                    = "net"
  auto_create_subnetworks = false
}
resource "google_compute_router" "edge" {
  name    = "edge"
  network = google_compute_network.net.id
}
resource "google_compute_router_nat" "ours" {
  name                               = "ours"
  router                             = google_compute_router.edge.name
  nat_ip_allocate_option             = "AUTO_ONLY"
  source_subnetwork_ip_ranges_to_nat = "LIST_OF_SUBNETWORKS"
}
"""
GKE_API = """
resource "google_project_service" "gke" {
  service            = "container.googleapis.com"
  disable_on_destroy = true
}
"""
OTHERS = """
resource "google_compute_subnetwork" "apps" {
  name          = "apps"
  network       = google_compute_network.net.id
  ip_cidr_range = "10.9.0.0/24"
  secondary_ip_range {
    range_name    = "ours"
    ip_cidr_range = sensitive("10.20.0.0/16")
  }
}
resource "google_service_account" "app" { account_id = "app-account" }
resource "google_project_iam_member" "app" {
  project = "demo-project"
  role    = "roles/viewer"
  member  = google_service_account.app.member
}
resource "kubernetes_namespace_v1" "app" {
  metadata { name = "app" }
}
resource "kubernetes_config_map_v1" "ours" {
  metadata {
    name      = "ours"
    namespace = kubernetes_namespace_v1.app.metadata[0].name
  }
}
"""


def collateral(work: Workspace, *flags: str) -> dict[str, list[str]]:
    return {
        change["address"]: [each["object"] for each in change["also_destroys"]]
        for change in work.json("plan", *flags)["resource_changes"]
        if "also_destroys" in change
    }


def add_nat(cloud: Emulator, name: str) -> None:
    nat = {"name": name, "sourceSubnetworkIpRangesToNat": "LIST_OF_SUBNETWORKS"}
    cloud.patch(ROUTER, {"nats": [*cloud.get(ROUTER)["nats"], nat]})


def test_each_kind_shows_what_others_keep_in_it(work: Workspace, cloud: Emulator):
    cloud.world(disabled_services={"demo-project": ["container.googleapis.com"]})
    work.write("main.tf", PROVIDER + small() + NETWORKING + GKE_API + OTHERS)
    work.apply()
    add_nat(cloud, "theirs")
    apps = f"{PROJECT}/regions/us-central1/subnetworks/apps"
    theirs = {"rangeName": "theirs", "ipCidrRange": "10.21.0.0/16"}
    cloud.patch(apps, {"secondaryIpRanges": [*cloud.get(apps)["secondaryIpRanges"], theirs]})
    cloud.patch(ROUTER, {"bgpPeers": [{"name": "office"}]})
    cloud.patch(f"{PROJECT}/global/networks/net", {"peerings": [{"name": "hub"}]})
    cloud.put(
        f"{CLUSTER}/nodePools/theirs", cloud.get(f"{CLUSTER}/nodePools/web") | {"name": "theirs"}
    )
    for name in ("persistentvolumeclaims/data", "pods/db-0", "configmaps/kube-root-ca.crt"):
        cloud.put(f"{CLUSTER}/namespaces/app/{name}", {"metadata": {"name": name.split("/")[1]}})
    user = {"role": "roles/iam.serviceAccountUser", "members": ["user:a@example.com"]}
    cloud.put(f"{PROJECT}/serviceAccounts/{EMAIL}/policies/iam", {"etag": "A", "bindings": [user]})
    policy = cloud.get(f"{PROJECT}/policies/iam")
    policy["bindings"].append({"role": "roles/editor", "members": [f"serviceAccount:{EMAIL}"]})
    cloud.put(f"{PROJECT}/policies/iam", policy)

    work.write("main.tf", PROVIDER + small())
    assert collateral(work) == {
        "google_compute_network.net": ['peering "hub"'],
        "google_compute_router.edge": ['NAT "theirs"', 'BGP peer "office"'],
        "google_compute_subnetwork.apps": ['secondary range "theirs"'],
        "google_project_service.gke": ['cluster "existing"', 'cluster "demo"'],
        "google_service_account.app": [
            f"grant roles/iam.serviceAccountUser to user:a@example.com on {EMAIL}",
            f"grant roles/editor to serviceAccount:{EMAIL} on demo-project",
        ],
        "kubernetes_namespace_v1.app": [
            'PersistentVolumeClaim "data"',
            'Pod "db-0"',
            "every other object in it",
        ],
    }
    assert collateral(work, "-destroy")["module.gke.google_container_cluster.primary"] == [
        'node pool "theirs"',
        "every workload and Kubernetes object in it",
    ]


def test_it_needs_consent_even_in_a_destroy_and_voids_a_saved_plan(
    work: Workspace, cloud: Emulator
):
    work.write("main.tf", PROVIDER + NETWORKING)
    work.apply()
    work.run("plan", "-destroy", "-out=saved")
    add_nat(cloud, "theirs")
    cloud.clear_requests()

    assert "is stale" in work.run("apply", "-allow-destroy=all", "saved", code=1).stderr
    refused = work.run("destroy", "-auto-approve", code=1)
    assert '# (also destroys NAT "theirs")' in refused.stdout
    assert 'with it NAT "theirs"' in said(refused.stderr)
    assert cloud.writes() == []

    work.run("destroy", "-auto-approve", "-allow-destroy=google_compute_router.edge")
    assert cloud.get(ROUTER) is None


def test_what_comes_after_the_plan_stops_the_deletion(work: Workspace, cloud: Emulator):
    work.write("main.tf", PROVIDER + NETWORKING)
    work.apply()
    with work.start("destroy", stdin=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        while "to destroy" not in process.stdout.readline():
            assert process.poll() is None
        add_nat(cloud, "late")
        printed, _ = process.communicate("yes\n", timeout=60)
    assert process.returncode == 1
    assert 'the NAT "late" would go with it' in said(printed)
    assert [nat["name"] for nat in cloud.get(ROUTER)["nats"]] == ["late"]


def test_destroy_keeps_an_api_that_other_clusters_need(work: Workspace, cloud: Emulator):
    cloud.world(disabled_services={"demo-project": ["container.googleapis.com"]})
    work.write("main.tf", PROVIDER + GKE_API)
    work.apply()
    cloud.clear_requests()
    assert 'with it cluster "existing"' in said(work.run("destroy", "-auto-approve", code=1).stderr)
    assert cloud.writes() == []
    work.run("destroy", "-auto-approve", "-allow-destroy=google_project_service.gke")
