provider "google" {
  project = "example"
}

resource "google_container_cluster" "main" {
  name                     = "main"
  initial_node_count       = 1
  remove_default_node_pool = true
}

resource "google_container_node_pool" "work" {
  name    = "work"
  cluster = google_container_cluster.main.id
}
