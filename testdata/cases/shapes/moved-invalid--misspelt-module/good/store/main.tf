resource "google_storage_bucket" "this" {
  name     = "example-logs"
  location = "EU"
}
