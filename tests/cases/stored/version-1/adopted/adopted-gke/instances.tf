# Written by `gkeform adopt -write`, and removed by `gkeform release -write`.

locals {
  key  = nonsensitive(join("/", compact([var.project_id, var.region, var.name])))
  this = local.instances[local.key] # If it is missing: gkeform adopt -write
  kept = local.this.kept

  instances = {
    "demo-project/us-central1/demo" = {
      cluster = { project = "demo-project", location = "us-central1", name = "demo" }
      kept = {
      }
      outputs = {
        cluster_id               = "projects/demo-project/locations/us-central1/clusters/demo"
        identity_namespace       = "demo-project.svc.id.goog"
        location                 = "us-central1"
        mesh_certificates_config = tolist([{ enable_certificates = false }])
        min_master_version       = tostring(null)
        name                     = "demo"
        region                   = "us-central1"
        service_account          = "tf-gke-demo-3tf6@demo-project.iam.gserviceaccount.com"
        type                     = "regional"
      }
    }
  }
}
