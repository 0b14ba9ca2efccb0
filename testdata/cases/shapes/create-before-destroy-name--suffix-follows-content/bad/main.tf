provider "google" {
  project = "example"
}

variable "domains" {
  type = list(string)
}

resource "google_compute_managed_ssl_certificate" "web" {
  name = "web" # expect: create-before-destroy-name
  managed {
    domains = var.domains
  }
  lifecycle {
    create_before_destroy = true
  }
}
