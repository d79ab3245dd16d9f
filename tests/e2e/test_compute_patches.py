"""Compute's PATCH keeps what a request leaves out, and takes some members only beside others."""

import re

from support.emulator import Emulator
from support.online import said
from support.workspace import Workspace

PROVIDER = 'provider "google" {\n  project = "demo-project"\n  region  = "us-central1"\n}\n'
GLOBAL = "projects/demo-project/global"
REGION = "projects/demo-project/regions/us-central1"

# A line that starts with "-" is there only before the edit, and one with "+" only after it.
FILES = """
resource "google_compute_network" "net" {
  name                         = "net"
  auto_create_subnetworks      = false
- bgp_best_path_selection_mode = "STANDARD"
- bgp_inter_region_cost        = "ADD_COST_TO_MED"
- internal_ipv6_range          = "fd20:1:2::/48"
+ bgp_best_path_selection_mode = "LEGACY"
+ enable_ula_internal_ipv6     = true
+ mtu                          = 1500
}
resource "google_compute_subnetwork" "off" {
  name          = "off"
  network       = google_compute_network.net.id
  ip_cidr_range = "10.1.0.0/24"
- purpose       = "PEER_MIGRATION"
+ purpose       = "PRIVATE"
+ private_ip_google_access = true
- log_config {
-   metadata        = "CUSTOM_METADATA"
-   metadata_fields = ["src_instance"]
- }
- secondary_ip_range {
-   range_name    = "gke-services"
-   ip_cidr_range = "10.21.0.0/20"
- }
  secondary_ip_range {
    range_name    = "gke-pods"
-   ip_cidr_range = "10.20.0.0/16"
+   ip_cidr_range = "10.22.0.0/16"
  }
}
resource "google_compute_subnetwork" "all" {
  name          = "all"
  network       = google_compute_network.net.id
  ip_cidr_range = "10.2.0.0/24"
  log_config {
-   metadata        = "CUSTOM_METADATA"
-   metadata_fields = ["src_instance"]
  }
}
resource "google_compute_router" "custom" {
  name        = "custom"
  network     = google_compute_network.net.id
- description = "edge"
  bgp {
    asn               = 64514
    advertise_mode    = "CUSTOM"
-   advertised_groups = ["ALL_SUBNETS"]
    advertised_ip_ranges {
      range       = "172.16.0.0/28"
-     description = "control plane"
    }
  }
}
resource "google_compute_router" "default" {
  name    = "default"
  network = google_compute_network.net.id
  bgp {
    asn            = 64514
-   advertise_mode = "CUSTOM"
-   advertised_ip_ranges { range = "172.16.0.0/28" }
  }
}
resource "google_compute_router" "bare" {
  name    = "bare"
  network = google_compute_network.net.id
- bgp {
-   asn              = 64514
-   identifier_range = "169.254.8.8/29"
- }
}
resource "google_compute_router_nat" "nat" {
  name   = "nat"
  router = google_compute_router.bare.name
- nat_ip_allocate_option             = "MANUAL_ONLY"
- nat_ips                            = ["egress"]
- source_subnetwork_ip_ranges_to_nat = "LIST_OF_SUBNETWORKS"
+ nat_ip_allocate_option             = "AUTO_ONLY"
+ source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
- subnetwork {
-   name                    = google_compute_subnetwork.all.id
-   source_ip_ranges_to_nat = ["ALL_IP_RANGES"]
- }
- log_config {
-   enable = true
-   filter = "ALL"
- }
}
resource "google_compute_firewall" "rule" {
  name          = "rule"
  network       = google_compute_network.net.id
  source_ranges = ["10.0.0.0/8"]
- source_tags   = ["web"]
  allow { protocol = "icmp" }
- log_config { metadata = "INCLUDE_ALL_METADATA" }
}
"""


def files(sign: str) -> str:
    other = "+" if sign == "-" else "-"
    return PROVIDER + re.sub(rf"(?m)^(\{other}.*\n|\{sign})", "", FILES)


def test_what_the_files_drop_goes_and_each_request_is_one_that_google_takes(
    work: Workspace, cloud: Emulator
):
    work.write("main.tf", files("-"))
    work.apply()
    off = f"{REGION}/subnetworks/off"
    of_gke = {"rangeName": "gke-orders-pods-1a2b3c4d", "ipCidrRange": "10.40.0.0/14"}
    cloud.patch(off, {"secondaryIpRanges": [*cloud.get(off)["secondaryIpRanges"], of_gke]})
    cloud.clear_requests()
    work.write("main.tf", files("+"))
    work.apply()
    work.assert_converged()

    def sent(name: str) -> list[dict]:
        return [write["body"] for write in cloud.writes() if f"/{name}" in write["path"]]

    assert [list(body) for body in sent("networks/net")] == [
        ["routingConfig"],
        ["enableUlaInternalIpv6"],
        ["mtu"],
    ]
    assert "bgpInterRegionCost" not in cloud.get(f"{GLOBAL}/networks/net")["routingConfig"]
    assert {"enable": False} in [body.get("logConfig") for body in sent("subnetworks/off")]
    assert cloud.get(off)["purpose"] == "PRIVATE"
    assert {
        each["rangeName"]: each["ipCidrRange"] for each in cloud.get(off)["secondaryIpRanges"]
    } == {
        "gke-pods": "10.22.0.0/16",
        of_gke["rangeName"]: of_gke["ipCidrRange"],
    }
    assert "metadataFields" not in cloud.get(f"{REGION}/subnetworks/all")["logConfig"]

    routers = {name.split("/")[-1]: router for name, router in cloud.objects("routers").items()}
    assert not routers["custom"].get("description")
    assert "advertisedGroups" not in routers["custom"]["bgp"]
    assert routers["custom"]["bgp"]["advertisedIpRanges"] == [{"range": "172.16.0.0/28"}]
    assert "advertisedIpRanges" not in routers["default"]["bgp"]
    assert "bgp" not in routers["bare"]
    [nat] = next(body["nats"] for body in sent("routers/bare") if "nats" in body)
    assert (nat["natIps"], nat["subnetworks"]) == ([], [])
    assert not routers["bare"]["nats"][0].get("logConfig", {}).get("enable")
    assert sent("firewalls/rule") == [{"logConfig": {"enable": False}, "sourceTags": []}]


def nat(name: str, router: str) -> str:
    routers = "".join(
        f'resource "google_compute_router" "{each}" {{\n'
        f'  name = "{each}"\n  network = "demo-net"\n}}\n'
        for each in ("one", "two")
    )
    return f"""{PROVIDER}{routers}resource "google_compute_router_nat" "nat" {{
      name                               = "{name}"
      router                             = google_compute_router.{router}.name
      nat_ip_allocate_option             = "AUTO_ONLY"
      source_subnetwork_ip_ranges_to_nat = "ALL_SUBNETWORKS_ALL_IP_RANGES"
    }}
    resource "google_compute_subnetwork" "apps" {{
      name          = "apps"
      network       = "demo-net"
      ip_cidr_range = "10.99.0.0/24"
    }}
    """


def test_a_successor_never_claims_the_ranges_of_what_it_replaces(work: Workspace, cloud: Emulator):
    work.write("main.tf", nat("old", "one"))
    work.apply()
    for router, expected in [("one", [("one", ["new"])]), ("two", [("one", []), ("two", ["new"])])]:
        cloud.clear_requests()
        work.write("main.tf", nat("new", router))
        assert "is destroyed first" in work.apply("-allow-destroy=all").stdout
        assert [
            (
                re.search(r"routers/(\w+)", write["path"])[1],
                [n["name"] for n in write["body"]["nats"]],
            )
            for write in cloud.writes()
        ] == expected

    cloud.clear_requests()
    work.write("main.tf", nat("new", "two").replace('= "apps"', '= "apps-1"'))
    refusal = work.apply("-allow-destroy=all", code=1).stderr
    assert "cannot have 10.99.0.0/24 twice" in said(refusal)
    assert cloud.writes() == []


def test_a_setting_without_the_one_it_needs_is_said_beforehand(work: Workspace, cloud: Emulator):
    work.write("main.tf", files("-"))
    assert "Google takes" not in work.run("plan").stderr
    lone = re.sub(r'(?m)^.*"(CUSTOM|CUSTOM_METADATA|STANDARD|MANUAL_ONLY)"\n', "", files("-"))
    work.write("main.tf", lone)
    assert set(re.findall(r"Google takes the (\S+)", said(work.run("plan").stderr))) == {
        "bgp.advertisedGroups",
        "bgp.advertisedIpRanges",
        "logConfig.metadataFields",
        "natIps",
        "routingConfig.bgpInterRegionCost",
    }


def test_the_emulator_refuses_what_compute_documents(cloud: Emulator):
    compute = f"/compute/v1/{REGION}"
    network = f"{GLOBAL}/networks/demo-net"
    advertised = {"asn": 64514, "advertiseMode": "CUSTOM", "advertisedGroups": ["ALL_SUBNETS"]}
    cloud.write("POST", f"{compute}/routers", {"name": "r", "network": network, "bgp": advertised})
    subnet = f"{compute}/subnetworks/demo-subnet"
    fresh = {"fingerprint": cloud.call("GET", subnet)["fingerprint"]}
    one = {"name": "n", "sourceSubnetworkIpRangesToNat": "ALL_SUBNETWORKS_ALL_IP_RANGES"}
    for path, body in [
        (f"/compute/v1/{network}", {"mtu": 1500, "routingConfig": {"routingMode": "GLOBAL"}}),
        (subnet, fresh | {"logConfig": {"enable": True}, "stackType": "IPV4_IPV6"}),
        (subnet, fresh | {"logConfig": {"enable": False, "flowSampling": 0.5}}),
        (subnet, fresh | {"logConfig": {"enable": True, "metadataFields": ["src_instance"]}}),
        (f"{compute}/routers/r", {"bgp": {"advertiseMode": "DEFAULT"}}),
        (f"{compute}/routers/r", {"nats": [one, one]}),
        (
            f"{compute}/routers/r",
            {"nats": [one | {"natIpAllocateOption": "AUTO_ONLY", "natIps": ["a"]}]},
        ),
    ]:
        assert cloud.send("PATCH", path, body).status == 400, body
