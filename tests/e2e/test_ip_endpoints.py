"""The provider takes an ip_endpoints_config without `enabled` for one that is off."""

import json

CALL = """module "gke" {
  source     = "terraform-google-modules/kubernetes-engine/google//modules/gke-autopilot-cluster"
  version    = "44.2.0"
  project_id = "demo-project"
  name       = "demo"
  location   = "us-central1"
  network    = "demo-net"
  subnetwork = "demo-subnet"

  workload_identity_config          = { workload_pool = "demo-project.svc.id.goog" }
  master_authorized_networks_config = { cidr_blocks = [] }
  control_plane_endpoints_config    = { ip_endpoints_config = BLOCK }
}
"""


def test_an_empty_block_switches_the_ip_endpoints_off(work):
    for block, enabled in ("{}", False), ("null", True):
        work.write("main.tf", CALL.replace("BLOCK", block))
        [cluster] = json.loads(work.run("render").stdout)["resources"]
        endpoints = cluster["body"]["controlPlaneEndpointsConfig"]["ipEndpointsConfig"]
        assert endpoints["enabled"] is enabled
