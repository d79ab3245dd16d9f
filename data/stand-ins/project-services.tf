# An outline of terraform-google-modules/project-factory//modules/project_services, through which
# people pass the project's ID so that the APIs are enabled first.

variable "project_id" {}

output "project_id" { value = var.project_id }
