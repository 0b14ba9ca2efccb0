variable "name" { type = string }
variable "project" { type = string }

resource "google_project_iam_member" "logs" {
  project = var.project
  role    = "roles/logging.logWriter"
  member  = "user:${var.name}@example.com"
}
