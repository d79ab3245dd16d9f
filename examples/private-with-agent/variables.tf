variable "project_id" {
  type    = string
  default = "example-project"
}

variable "region" {
  type    = string
  default = "europe-west1"
}

variable "disable_public_endpoint" {
  description = "Close the public endpoint and take the nodes' public addresses away."
  type        = bool
  default     = false
}

variable "tfc_agent_token" {
  description = "An HCP Terraform agent token. With one, the bastion also runs an agent."
  type        = string
  default     = null
  sensitive   = true
}
