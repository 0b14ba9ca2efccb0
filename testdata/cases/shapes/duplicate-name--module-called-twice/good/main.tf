provider "aws" {
  region = "eu-west-1"
}

variable "trust_policy" { type = string }

module "a" {
  source       = "./job"
  trust_policy = var.trust_policy
  name         = "a"
}

module "b" {
  source       = "./job"
  trust_policy = var.trust_policy
  name         = "b"
}
