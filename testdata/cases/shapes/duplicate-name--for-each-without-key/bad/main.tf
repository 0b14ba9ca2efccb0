provider "google" {
  project = "example"
}

variable "env" { type = string }
variable "image" { type = string }

resource "google_compute_instance" "web" {
  for_each     = toset(["a", "b"])
  name         = "${var.env}-web" # expect: duplicate-name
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
}
