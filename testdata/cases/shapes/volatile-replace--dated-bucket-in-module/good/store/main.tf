variable "suffix" { type = string }

resource "google_storage_bucket" "this" {
  name     = format("logs-%s", var.suffix)
  location = "EU"
}
