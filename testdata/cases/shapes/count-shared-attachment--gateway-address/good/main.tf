provider "aws" {
  region = "eu-west-1"
}

variable "subnet_ids" {
  type    = list(string)
  default = ["subnet-1", "subnet-2"]
}

resource "aws_eip" "nat" {
  for_each = toset(var.subnet_ids)
}

resource "aws_nat_gateway" "main" {
  for_each      = toset(var.subnet_ids)
  subnet_id     = each.key
  allocation_id = aws_eip.nat[each.key].id
}
