provider "google" {
  project = "example"
}

resource "random_id" "suffix" {
  byte_length = 4
}

resource "google_storage_bucket" "logs" {
  count    = 2
  name     = "logs-${random_id.suffix.hex}" # expect: duplicate-name
  location = "EU"
}
