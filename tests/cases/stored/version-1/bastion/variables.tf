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
