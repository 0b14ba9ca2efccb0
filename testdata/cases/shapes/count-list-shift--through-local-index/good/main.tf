provider "google" {
  project = "example"
}

variable "disks" {
  type = list(object({ name = string, size = number }))
}

locals {
  names = [for disk in var.disks : disk.name]
}

resource "google_compute_disk" "data" {
  for_each = toset(local.names)
  name     = each.key
  zone     = "europe-west1-b"
}
