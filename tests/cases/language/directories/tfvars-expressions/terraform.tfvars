a = [for x in [1, 2] : "n${x * 2}" if x > 1]
b = <<-EOT
  hi
  EOT
