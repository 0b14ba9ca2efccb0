provider "google" {
  project = "example"
}

variable "image" { type = string }

resource "google_compute_instance_template" "web" {
  name_prefix  = "web-"
  machine_type = "e2-small"
  disk {
    source_image = var.image
  }
  network_interface {
    network = "default"
  }
}
