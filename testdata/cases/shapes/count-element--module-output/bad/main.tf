provider "google" {
  project = "example"
}

variable "instance" { type = string }

module "disks" {
  source = "./disks"
}

resource "google_compute_attached_disk" "data" {
  count    = 2
  instance = var.instance
  disk     = element(module.disks.ids, count.index) # expect: count-element
}
