module "c0" {
  source = "terraform-google-modules/kubernetes-engine/google//modules/private-cluster-update-variant"

  network = local.v0
  project_id = "demo" # note 0.
  regional = true
  zones = ([
"us-central1-a", # note 3.
])
  subnetwork = local.v1
  ip_range_pods = "p" // note 1.
  node_pools = [local.v4]
  version = "13.1.0"
  ip_range_services = local.v2 // note 2.
  network_policy = true
  kubernetes_version = "1.27"

  name = "demo"
  registry_project_id = ("")
}

locals {
  v0 = "demo"
  v1 = "demo"
  v2 = "s"
  v3 = "e2-small"
  v4 = {
"name" : "p0"
"machine_type" : local.v3
"auto_upgrade" : true ? true : null // note 4.
}
}
