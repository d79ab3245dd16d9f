resource "terraform_data" "a" {
  count = 2
  input = "over${count.index}"
}
variable "v" { sensitive = false }
output "s" { sensitive = true }
