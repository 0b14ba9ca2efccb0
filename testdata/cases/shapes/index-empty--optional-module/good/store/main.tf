resource "google_storage_bucket" "this" {
  name     = "example-logs"
  location = "EU"
}

output "name" {
  value = google_storage_bucket.this.name
}
