provider "aws" {
  region = "eu-west-1"
}

variable "vpc_id" { type = string }

module "network" {
  source = "./network"
  vpc_id = var.vpc_id
}

module "routes" {
  source   = "./routes"
  for_each = toset(module.network.ids) # expect: unknown-expansion
  table_id = each.key
}
