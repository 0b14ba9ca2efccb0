variable "vpc_id" { type = string }

resource "aws_security_group" "this" {
  count  = 1
  vpc_id = var.vpc_id
  ingress { # expect: inline-vs-standalone
    from_port = 443
    to_port   = 443
    protocol  = "tcp"
  }
}

output "id" {
  value = try(aws_security_group.this[0].id, null)
}
