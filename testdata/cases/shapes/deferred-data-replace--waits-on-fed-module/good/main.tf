variable "revision" { type = string }

resource "terraform_data" "network" {
  input = var.revision
}

module "names" {
  source = "./names"
  prefix = "edge"
}

data "null_data_source" "prefix" {
  inputs     = { name = "edge" }
  depends_on = [module.names]
}

resource "random_pet" "server" {
  prefix = data.null_data_source.prefix.outputs["name"]
}
