provider "google" {
  project = "example"
}

resource "google_service_account" "app" {
  account_id = "application"
  project    = "example"
}

resource "google_project_iam_member" "app" {
  for_each = toset([google_service_account.app.unique_id]) # expect: unknown-expansion
  project  = "example"
  role     = "roles/viewer"
  member   = "serviceAccount:${each.key}"
}
