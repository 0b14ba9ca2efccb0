variable "vpc_id" { type = string }

resource "aws_security_group" "this" {
  count  = 2
  vpc_id = var.vpc_id
}

output "ids" {
  value = aws_security_group.this[*].id
}
