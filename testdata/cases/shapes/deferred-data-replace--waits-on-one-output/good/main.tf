variable "revision" { type = string }

module "network" {
  source   = "./network"
  revision = var.revision
}

data "null_data_source" "prefix" {
  inputs     = { name = "edge" }
  depends_on = [module.network.name]
}

resource "random_pet" "server" {
  prefix = data.null_data_source.prefix.outputs["name"]
}
