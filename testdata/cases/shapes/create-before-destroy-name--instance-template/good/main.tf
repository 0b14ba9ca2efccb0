provider "google" {
  project = "example"
}

variable "env" { type = string }
variable "image" { type = string }

resource "google_compute_instance_template" "web" {
  name_prefix  = "${var.env}-web"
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
