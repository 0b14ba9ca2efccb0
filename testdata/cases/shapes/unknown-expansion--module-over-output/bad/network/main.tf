variable "vpc_id" { type = string }

resource "aws_route_table" "this" {
  count  = 2
  vpc_id = var.vpc_id
}

output "ids" {
  value = aws_route_table.this[*].id
}
