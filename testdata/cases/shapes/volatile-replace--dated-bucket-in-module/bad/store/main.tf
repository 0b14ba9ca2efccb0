variable "suffix" { type = string }

resource "google_storage_bucket" "this" {
  name     = format("logs-%s", var.suffix) # expect: volatile-replace
  location = "EU"
}
