variable "number" { type = string }
variable "project" { type = string }

resource "google_project_iam_member" "agent" {
  project = var.project
  role    = "roles/viewer"
  member  = "serviceAccount:${var.number}@example.com"
}
