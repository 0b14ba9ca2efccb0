provider "google" {
  project = "example"
}

module "store" {
  source = "./store"
  suffix = formatdate("YYYY", timestamp())
}
