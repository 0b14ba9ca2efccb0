provider "google" {
  project = "example"
}

variable "domains" {
  type = list(string)
}

resource "google_compute_managed_ssl_certificate" "web" {
  name = "web-${substr(sha1(join(",", var.domains)), 0, 8)}"
  managed {
    domains = var.domains
  }
  lifecycle {
    create_before_destroy = true
  }
}
