provider "google" {
  project = "example"
}

variable "image" { type = string }

resource "google_compute_instance_template" "web" {
  name         = "web-${formatdate("YYYYMMDDhhmm", timestamp())}" # expect: volatile-replace
  machine_type = "e2-small"
  disk {
    source_image = var.image
  }
  network_interface {
    network = "default"
  }
}
