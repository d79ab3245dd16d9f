module "c0" {
  source = "terraform-google-modules/kubernetes-engine/google"
  subnetwork = ("demo")
  network_policy = local.v3
  node_pools = ([
{name = "p0", max_count = 3, auto_upgrade = false},
])
  kubernetes_version = "latest"

  ip_range_services = local.v2
  cluster_dns_scope = "CLUSTER_SCOPE"
  zones = [
"us-central1-a",
]
  network = local.v0
  project_id = "demo"
  version = "34.0.0"

  ip_range_pods = local.v1
  name = "demo"
}

locals {
  v0 = "demo"
  v1 = "p"
  v2 = "s"
  v3 = true
}
