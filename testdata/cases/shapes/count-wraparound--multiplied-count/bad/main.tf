provider "google" {
  project = "example"
}

variable "nodes" {
  type = number
}

resource "google_compute_disk" "data" {
  count = var.nodes
  name  = "data-${count.index}"
  zone  = "europe-west1-b"
}

resource "google_compute_attached_disk" "data" {
  count    = var.nodes * 2
  instance = "node-${count.index}"
  disk     = element(google_compute_disk.data[*].id, count.index) # expect: count-wraparound
}
