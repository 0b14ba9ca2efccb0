provider "google" {
  project = "example"
}

variable "image" { type = string }

variable "first" {
  type    = number
  default = 0
}

resource "google_compute_address" "web" {
  count = 2
  name  = "web-${count.index}"
}

resource "google_compute_instance" "web" {
  count        = 2
  name         = "web-${count.index}"
  machine_type = "e2-small"
  zone         = "europe-west1-b"
  network_interface {
    network = "default"
    access_config {
      nat_ip = google_compute_address.web[count.index].address
    }
  }
  boot_disk {
    initialize_params {
      image = var.image
    }
  }
}
