provider "aws" {
  region = "eu-west-1"
}

variable "zone_id" { type = string }

resource "aws_route53_zone" "app" {
  name = "app.example.com"
}

resource "aws_route53_record" "server" {
  count   = 4
  zone_id = var.zone_id
  name    = "ns${count.index}"
  type    = "CNAME"
  ttl     = 60
  records = [aws_route53_zone.app.name_servers[count.index]]
}
