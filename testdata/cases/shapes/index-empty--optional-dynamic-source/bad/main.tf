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
  value = values(aws_eip.web)[0].public_ip # expect: index-empty
}
