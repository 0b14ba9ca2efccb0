variable "name" { type = string }
variable "project" { type = string }

resource "google_project_iam_binding" "logs" {
  project = var.project
  role    = "roles/logging.logWriter" # expect: authoritative-conflict
  members = ["user:${var.name}@example.com"]
}
