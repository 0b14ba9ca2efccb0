variable "revision" { type = string }

resource "terraform_data" "network" {
  input = var.revision
}

data "null_data_source" "gate" {
  depends_on = [terraform_data.network]
}

data "null_data_source" "prefix" {
  inputs     = { name = "edge" }
  depends_on = [data.null_data_source.gate]
}

resource "random_pet" "server" {
  prefix = data.null_data_source.prefix.outputs["name"]
}
