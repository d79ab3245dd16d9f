resource "random_string" "cluster_service_account_suffix" {
  count   = 1
  length  = 4
  special = false
  upper   = false
}

resource "google_service_account" "cluster_service_account" {
  count        = 1
  project      = var.project_id
  account_id   = "tf-gke-${var.name}-${random_string.cluster_service_account_suffix[0].result}"
  display_name = "tf-gke-${var.name}-${random_string.cluster_service_account_suffix[0].result}"
}

resource "google_project_iam_member" "cluster_service_account_node_service_account" {
  count   = 1
  project = var.project_id
  member  = local.account.member
  role    = "roles/container.defaultNodeServiceAccount"
}

resource "google_project_iam_member" "cluster_service_account_metric_writer" {
  count   = 1
  project = var.project_id
  member  = local.account.member
  role    = "roles/monitoring.metricWriter"
}

resource "google_project_iam_member" "cluster_service_account_resource_metadata_writer" {
  count   = 1
  project = var.project_id
  member  = local.account.member
  role    = "roles/stackdriver.resourceMetadata.writer"
}
