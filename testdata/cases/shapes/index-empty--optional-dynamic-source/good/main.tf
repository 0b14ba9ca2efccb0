provider "aws" {
  region = "eu-west-1"
}

variable "expose" {
  type    = bool
  default = false
}

resource "aws_eip" "web" {
  for_each = var.expose ? toset(["web"]) : toset([])
}

output "address" {
  value = one(values(aws_eip.web)[*].public_ip)
}
