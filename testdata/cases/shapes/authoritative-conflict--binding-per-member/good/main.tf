provider "google" {
  project = "example"
}

variable "members" {
  type = set(string)
}

resource "google_pubsub_topic_iam_member" "publish" {
  for_each = var.members
  topic    = "events"
  role     = "roles/pubsub.publisher"
  member   = each.key
}
