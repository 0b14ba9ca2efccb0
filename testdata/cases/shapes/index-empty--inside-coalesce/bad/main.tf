provider "google" {
  project = "example"
}

variable "network" {
  type    = string
  default = null
}

resource "google_compute_network" "this" {
  count = var.network == null ? 1 : 0
  name  = "main"
}

locals {
  network = coalesce(var.network, element(google_compute_network.this[*].id, 0)) # expect: index-empty
}

output "network" {
  value = local.network
}
