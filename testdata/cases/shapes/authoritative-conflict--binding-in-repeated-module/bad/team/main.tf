variable "name" { type = string }
variable "project" { type = string }

resource "google_project_iam_binding" "view" {
  project = var.project
  role    = "roles/viewer" # expect: authoritative-conflict
  members = ["group:${var.name}@example.com"]
}
