variable "name" { type = string }

resource "google_compute_disk" "this" {
  name = var.name
  zone = "europe-west1-b"
}

output "id" {
  value = google_compute_disk.this.id
}
