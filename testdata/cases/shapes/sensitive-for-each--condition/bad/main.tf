provider "google" {
  project = "example"
}

variable "token" {
  type      = string
  sensitive = true
}

resource "google_secret_manager_secret_version" "this" {
  for_each    = var.token != "" ? toset(["token"]) : toset([]) # expect: sensitive-for-each
  secret      = each.key
  secret_data = var.token
}
