provider "google" {
  project = "example"
}

module "store" {
  source = "./store"
}

moved {
  from = google_storage_bucket.logs
  to   = module.store.google_storage_bucket.this
}
