provider "google" {
  project = "example"
}

variable "members" {
  type = set(string)
}

resource "google_pubsub_topic_iam_binding" "publish" {
  for_each = var.members # expect: authoritative-conflict
  topic    = "events"
  role     = "roles/pubsub.publisher" # expect: authoritative-conflict
  members  = [each.key]
}
