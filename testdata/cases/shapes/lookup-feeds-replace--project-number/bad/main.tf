variable "project" { type = string }

data "google_project" "this" {
  project_id = var.project
}

resource "google_project_iam_member" "agent" {
  project = var.project
  role    = "roles/viewer"
  member  = "serviceAccount:${data.google_project.this.number}@example.com" # expect: lookup-feeds-replace
}
