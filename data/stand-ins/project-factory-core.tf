# An outline of terraform-google-modules/project-factory//modules/core_project_factory. An ID with
# a random suffix or a prefix is left unwritten, and so comes from Terraform's state or is missing.

variable "name" {}
variable "project_id" { default = "" }
variable "random_project_id" { default = false }
variable "universe_prefix" { default = "" }

resource "google_project" "main" {
  name       = var.name
  project_id = var.random_project_id || var.universe_prefix != "" ? null : coalesce(var.project_id, var.name)
}

resource "google_service_account" "default_service_account" {
  count = 1
}

output "project_id" { value = google_project.main.project_id }
output "project_name" { value = var.name }
output "project_number" { value = google_project.main.number }
output "service_account_email" { value = google_service_account.default_service_account[0].email }
