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

resource "google_project_iam_policy" "main" {
  project     = var.project # expect: authoritative-conflict
  policy_data = data.google_iam_policy.admin.policy_data
}

resource "google_project_iam_binding" "view" {
  project = var.project    # expect: authoritative-conflict
  role    = "roles/viewer" # expect: authoritative-conflict
  members = ["group:dev@example.com"]
}
