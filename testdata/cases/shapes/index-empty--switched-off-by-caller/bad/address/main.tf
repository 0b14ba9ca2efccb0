variable "public" {
  type    = bool
  default = true
}

resource "google_compute_address" "this" {
  count = var.public ? 1 : 0
  name  = "web"
}

output "address" {
  value = google_compute_address.this.0.address # expect: index-empty
}
