provider "google" {
  project = "example"
}

data "google_compute_image" "base" {
  project = "debian-cloud"
  family  = "debian-12"
}

resource "google_compute_instance" "app" {
  name         = "app"
  machine_type = "e2-small"
  zone         = "europe-west1-b"
  boot_disk {
    initialize_params {
      image = data.google_compute_image.base.self_link # expect: latest-image-replace
    }
  }
  network_interface {
    network = "default"
  }
}
