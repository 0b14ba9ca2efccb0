provider "google" {
  project = "example"
}

variable "project" { type = string }

module "a" {
  source  = "./account"
  project = var.project
  name    = "a"
}

module "b" {
  source  = "./account"
  project = var.project
  name    = "b"
}
