provider "google" {
  project = "example"
}

variable "disk" { type = string }
variable "image" { type = string }

resource "google_compute_instance" "db" {
  name         = "db"
  machine_type = "e2-small"
  zone         = "europe-west1-b"
  boot_disk {
    initialize_params {
      image = var.image
    }
  }
  network_interface {
    network = "default"
  }
  lifecycle {
    ignore_changes = [attached_disk]
  }
}

resource "google_compute_attached_disk" "data" {
  instance = google_compute_instance.db.self_link
  disk     = var.disk
}
