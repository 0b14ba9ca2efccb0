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
  count = length(var.disks)        # expect: count-list-shift
  name  = local.names[count.index] # expect: count-list-shift
  zone  = "europe-west1-b"
}
