provider "google" {
  project = "example"
}

resource "random_id" "suffix" {
  byte_length = 2
}

resource "google_storage_bucket" "this" {
  for_each = toset([for name in ["a", "b"] : name])
  name     = "${each.key}-logs"
  location = "EU"
}
