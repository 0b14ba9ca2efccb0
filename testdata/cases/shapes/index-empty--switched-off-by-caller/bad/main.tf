provider "google" {
  project = "example"
}

module "address" {
  source = "./address"
  public = false
}
