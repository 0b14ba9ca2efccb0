provider "google" {
  project = "example"
}

variable "image" { type = string }

resource "google_compute_disk" "data" {
  name = "data"
  zone = "europe-west1-b"
}

resource "google_compute_instance" "web" {
  count        = 3
  name         = "web-${count.index}"
  machine_type = "e2-small"
  zone         = "europe-west1-b"
  attached_disk {
    source = google_compute_disk.data.self_link
    mode   = "READ_ONLY"
  }
  boot_disk {
    initialize_params {
      image = var.image
    }
  }
  network_interface {
    network = "default"
  }
}
