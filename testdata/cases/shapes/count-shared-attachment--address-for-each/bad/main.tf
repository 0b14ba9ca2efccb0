provider "google" {
  project = "example"
}

variable "image" { type = string }

resource "google_compute_address" "web" {
  name = "web"
}

resource "google_compute_instance" "web" {
  for_each     = toset(["a", "b"])
  name         = each.key
  machine_type = "e2-small"
  zone         = "europe-west1-b"
  network_interface {
    network = "default"
    access_config {
      nat_ip = google_compute_address.web.address # expect: count-shared-attachment
    }
  }
  boot_disk {
    initialize_params {
      image = var.image
    }
  }
}
