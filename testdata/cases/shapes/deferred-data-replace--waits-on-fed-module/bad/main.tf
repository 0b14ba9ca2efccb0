variable "revision" { type = string }

resource "terraform_data" "network" {
  input = var.revision
}

module "names" {
  source = "./names"
  prefix = terraform_data.network.id
}

data "null_data_source" "prefix" {
  inputs     = { name = "edge" }
  depends_on = [module.names] # expect: deferred-data-replace
}

resource "random_pet" "server" {
  prefix = data.null_data_source.prefix.outputs["name"] # expect: deferred-data-replace
}
