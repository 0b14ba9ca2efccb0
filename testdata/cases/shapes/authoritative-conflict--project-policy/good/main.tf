provider "google" {
  project = "example"
}

variable "project" { type = string }

data "google_iam_policy" "admin" {
  binding {
    role    = "roles/owner"
    members = ["group:ops@example.com"]
  }
}

resource "google_project_iam_binding" "view" {
  project = var.project
  role    = "roles/viewer"
  members = ["group:dev@example.com"]
}
