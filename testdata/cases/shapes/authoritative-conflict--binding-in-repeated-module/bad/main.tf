provider "google" {
  project = "example"
}

variable "project" { type = string }

variable "teams" {
  type = set(string)
}

module "team" {
  source   = "./team"
  for_each = var.teams
  project  = var.project
  name     = each.key
}
