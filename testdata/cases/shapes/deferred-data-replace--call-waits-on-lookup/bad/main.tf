variable "revision" { type = string }

resource "terraform_data" "network" {
  input = var.revision
}

data "null_data_source" "gate" {
  depends_on = [terraform_data.network]
}

module "app" {
  source     = "./app"
  depends_on = [data.null_data_source.gate]
}
