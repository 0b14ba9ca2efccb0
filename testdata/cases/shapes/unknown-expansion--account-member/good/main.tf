provider "google" {
  project = "example"
}

resource "google_service_account" "app" {
  account_id = "application"
  project    = "example"
}

resource "google_project_iam_member" "app" {
  for_each = toset([google_service_account.app.email])
  project  = "example"
  role     = "roles/viewer"
  member   = "serviceAccount:${each.key}"
}
