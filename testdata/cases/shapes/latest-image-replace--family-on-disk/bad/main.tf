provider "google" {
  project = "example"
}

variable "family" { type = string }

data "google_compute_image" "base" {
  family  = var.family
  project = "debian-cloud"
}

resource "google_compute_instance" "app" {
  name         = "app"
  machine_type = "e2-small"
  zone         = "europe-west1-b"
  boot_disk {
    initialize_params {
      image = "${data.google_compute_image.base.project}/${data.google_compute_image.base.name}" # expect: latest-image-replace
    }
  }
  network_interface {
    network = "default"
  }
}
