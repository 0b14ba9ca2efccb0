provider "google" {
  project = "example"
}

variable "disk" { type = string }

resource "google_compute_attached_disk" "data" {
  count    = 2
  instance = "web-${count.index}"
  disk     = var.disk # expect: count-shared-attachment
  mode     = "READ_WRITE"
}
