provider "google" {
  project = "example"
}

variable "image" { type = string }

data "google_secret_manager_secret_version" "token" {
  secret = "token"
}

resource "google_compute_instance" "app" {
  name                    = "app"
  metadata_startup_script = "join ${data.google_secret_manager_secret_version.token.secret_data}" # expect: rotating-key-replace
  machine_type            = "e2-small"
  zone                    = "europe-west1-b"
  boot_disk {
    initialize_params {
      image = var.image
    }
  }
  network_interface {
    network = "default"
  }
}
