provider "google" {
  project = "example"
}

variable "project" { type = string }

resource "google_project_iam_binding" "ops" {
  for_each = toset(["roles/viewer", "roles/run.invoker"])
  project  = var.project
  role     = each.key
  members  = ["group:ops@example.com"]
}

resource "google_project_iam_member" "ci" {
  project = var.project
  role    = "roles/run.developer"
  member  = "user:ci@example.com"
}
