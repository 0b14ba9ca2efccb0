provider "google" {
  project = "example"
}

variable "env" {
  type = string
}

module "store" {
  source = "./store"
  count  = var.env == "prod" ? 1 : 0
}

output "name" {
  value = try(module.store[0].name, null)
}
