provider "google" {
  project = "example"
}

variable "instance" { type = string }

module "disk" {
  source = "./disk"
  count  = 2
  name   = "data-${count.index}"
}

resource "google_compute_attached_disk" "data" {
  count    = 2
  instance = var.instance
  disk     = element(module.disk[*].id, count.index) # expect: count-element
}
