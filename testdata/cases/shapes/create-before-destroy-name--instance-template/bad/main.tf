provider "google" {
  project = "example"
}

variable "env" { type = string }
variable "image" { type = string }

resource "google_compute_instance_template" "web" {
  name         = "${var.env}-web" # expect: create-before-destroy-name
  machine_type = "e2-small"
  disk {
    source_image = var.image
  }
  network_interface {
    network = "default"
  }
  lifecycle {
    create_before_destroy = true
  }
}
