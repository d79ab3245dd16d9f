
variable "v" {
  type = number
}
