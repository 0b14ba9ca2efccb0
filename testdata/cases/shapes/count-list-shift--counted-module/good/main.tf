provider "google" {
  project = "example"
}

variable "names" {
  type    = list(string)
  default = ["a", "b", "c"]
}

module "store" {
  source   = "./store"
  for_each = toset(var.names)
  name     = each.key
}
