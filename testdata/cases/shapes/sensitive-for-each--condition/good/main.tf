provider "google" {
  project = "example"
}

variable "token" {
  type      = string
  sensitive = true
}

resource "google_secret_manager_secret_version" "this" {
  for_each    = nonsensitive(var.token != "") ? toset(["token"]) : toset([])
  secret      = each.key
  secret_data = var.token
}
