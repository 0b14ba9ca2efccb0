variable "table_id" { type = string }

resource "aws_route" "this" {
  route_table_id         = var.table_id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = "igw-1"
}
