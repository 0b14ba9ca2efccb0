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
  count    = length(module.network.ids)
  table_id = module.network.ids[count.index]
}
