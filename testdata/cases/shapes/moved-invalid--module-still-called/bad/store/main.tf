variable "name" { type = string }

resource "google_storage_bucket" "this" {
  name     = "example-${var.name}"
  location = "EU"
}
