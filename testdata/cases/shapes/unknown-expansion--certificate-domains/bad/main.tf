provider "aws" {
  region = "eu-west-1"
}

resource "aws_acm_certificate" "web" {
  domain_name       = "example.com"
  validation_method = "DNS"
}

resource "terraform_data" "proof" {
  for_each = { for o in aws_acm_certificate.web.domain_validation_options : aws_acm_certificate.web.arn => o } # expect: unknown-expansion
  input    = each.value
}
