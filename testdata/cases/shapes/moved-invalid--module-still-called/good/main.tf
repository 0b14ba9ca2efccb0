provider "google" {
  project = "example"
}

module "new" {
  source = "./store"
  name   = "new"
}

moved {
  from = module.old
  to   = module.new
}
