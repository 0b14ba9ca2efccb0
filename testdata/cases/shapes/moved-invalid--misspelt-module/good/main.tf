provider "google" {
  project = "example"
}

module "storage" {
  source = "./store"
}

moved {
  from = module.buckets
  to   = module.storage
}
