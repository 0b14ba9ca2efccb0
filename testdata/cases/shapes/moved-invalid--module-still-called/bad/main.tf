provider "google" {
  project = "example"
}

module "old" {
  source = "./store"
  name   = "old"
}

module "new" {
  source = "./store"
  name   = "new"
}

moved {
  from = module.old # expect: moved-invalid
  to   = module.new
}
