variable "vpc_id" { type = string }

data "aws_vpc" "default" {
  count   = var.vpc_id == null ? 1 : 0
  default = true
}

resource "aws_security_group" "this" {
  vpc_id = try(data.aws_vpc.default[0].id, var.vpc_id) # expect: lookup-feeds-replace
}
