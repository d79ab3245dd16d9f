module "c0" {
  source = "terraform-google-modules/kubernetes-engine/google//modules/private-cluster"

  node_pools = local.v6
  zones = local.v1
  network_policy = true

  enable_private_nodes = true
  project_id = "demo"
  network = "demo" # note 0.
  name = "demo"
  subnetwork = local.v0
  ip_range_pods = "p"
  cluster_dns_scope = "CLUSTER_SCOPE"
  version = "25.0.0"
  ip_range_services = true ? "s" : null
}

locals {
  v0 = "demo"
  v1 = [
"us-central1-a",
]
  v2 = "p0"
  v3 = "p2"
  v4 = "UNSPECIFIED"
  v5 = {
name = local.v3
node_metadata = local.v4
max_count = 3
}
  v6 = [
{name = local.v2, node_metadata = "EXPOSE", auto_upgrade = true},
{"name" : "p1", "machine_type" : true ? "e2-small" : null, "max_count" : 3},
local.v5,
]
}
