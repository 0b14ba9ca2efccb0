provider "google" {
  project = "example"
}

variable "image" { type = string }

resource "google_compute_address" "web" {
  for_each = toset(["a", "b"])
  name     = each.key
}

resource "google_compute_instance" "web" {
  for_each     = toset(["a", "b"])
  name         = each.key
  machine_type = "e2-small"
  zone         = "europe-west1-b"
  network_interface {
    network = "default"
    access_config {
      nat_ip = google_compute_address.web[each.key].address
    }
  }
  boot_disk {
    initialize_params {
      image = var.image
    }
  }
}
