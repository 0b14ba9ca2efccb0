variable "name" { type = string }
variable "project" { type = string }

resource "google_project_iam_member" "view" {
  project = var.project
  role    = "roles/viewer"
  member  = "group:${var.name}@example.com"
}
