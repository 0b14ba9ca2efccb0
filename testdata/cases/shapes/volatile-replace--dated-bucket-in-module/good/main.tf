provider "google" {
  project = "example"
}

module "store" {
  source = "./store"
  suffix = "2026"
}
