locals {
  b = 1
  a = 2
}
