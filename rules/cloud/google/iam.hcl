cloud-value "google_project_iam_custom_role.permissions[*]" {
  when    = value == "resourcemanager.projects.list"
  message = "`${value}` can be only in an organization's role"
  source  = "IAM's error \"Permission resourcemanager.projects.list is not valid\", as quoted in public repositories"
  fails   = { permissions = ["resourcemanager.projects.list"] }
  passes  = { permissions = ["resourcemanager.projects.get"] }
}

cloud-value "google_project_iam_member.role" "google_project_iam_binding.role" "google_folder_iam_member.role" "google_organization_iam_member.role" {
  when     = like(value, "roles/storage.legacy*")
  message  = "a legacy storage role can be granted only on a bucket"
  severity = "warning"
  source   = "broadinstitute/tgg-terraform-modules: \"You cannot grant legacy storage roles to projects\""
  fails    = "roles/storage.legacyBucketWriter"
  passes   = "roles/storage.objectAdmin"
}

cloud-combination "google_project_iam_member.condition" "google_project_iam_binding.condition" "google_folder_iam_member.condition" "google_folder_iam_binding.condition" "google_organization_iam_member.condition" "google_organization_iam_binding.condition" {
  when    = among(resource.role, ["roles/owner", "roles/editor", "roles/viewer"])
  message = "a basic role cannot be granted on a condition"
  source  = "the error \"Conditions can't be set on primitive roles\", as quoted in public repositories"
  fails   = { expression = "true", resource = { role = "roles/editor" } }
  passes  = { resource = { role = "roles/run.admin" } }
}

cloud-reference "google_storage_bucket_iam_member.condition" "google_storage_bucket_iam_binding.condition" {
  when     = written(target(resource.bucket, "google_storage_bucket")).uniform_bucket_level_access == false
  message  = "a condition needs `uniform_bucket_level_access` on the bucket"
  severity = "warning"
  source   = "the error \"To set IAM conditions in this bucket, enable uniform bucket-level access\", as quoted in public repositories"
  fails    = { expression = "true", resource = { bucket = google_storage_bucket.a.name }, google_storage_bucket = { uniform_bucket_level_access = false } }
  passes   = { google_storage_bucket = { uniform_bucket_level_access = true } }
}

cloud-reference "google_storage_bucket_iam_member.member" "google_storage_bucket_iam_binding.members[*]" {
  when    = among(value, ["allUsers", "allAuthenticatedUsers"]) && target(self.bucket, "google_storage_bucket").public_access_prevention == "enforced"
  message = "the bucket prevents public access, so it refuses ${value}"
  source  = "the error \"not allowed since public access prevention is enforced\", as quoted in public repositories"
  fails   = { member = "allUsers", bucket = google_storage_bucket.a.name, google_storage_bucket = { public_access_prevention = "enforced" } }
  passes  = { google_storage_bucket = { public_access_prevention = "inherited" } }
}

cloud-value "google_project_iam_custom_role.permissions[*]" "google_organization_iam_custom_role.permissions[*]" {
  when    = matches(value, "^roles/|[*]")
  message = "a custom role lists single permissions, and neither roles nor wildcards"
  source  = "Google API reference: iam v1, Role"
  fails   = ["roles/run.invoker", "run.services.*"]
  passes  = "run.services.get"
}

cloud-value "google_project_iam_audit_config.audit_log_config.exempted_members[*]" "google_folder_iam_audit_config.audit_log_config.exempted_members[*]" "google_organization_iam_audit_config.audit_log_config.exempted_members[*]" {
  when    = matches(value, "^[^:]+@[^:]+$")
  message = "a member starts with its type, as in `user:` or `serviceAccount:`"
  source  = "google docs: r/google_project_iam"
  fails   = "jane@example.com"
  passes  = "user:jane@example.com"
}

cloud-value "google_cloud_identity_group.labels" {
  when    = join(" ", keys(value)) == "cloudidentity.googleapis.com/groups.security"
  message = "a security group also needs the label `cloudidentity.googleapis.com/groups.discussion_forum`"
  source  = "public reports of the error"
  fails   = { labels = { "cloudidentity.googleapis.com/groups.security" = "" } }
  passes  = { labels = { "cloudidentity.googleapis.com/groups.discussion_forum" = "" } }
}
