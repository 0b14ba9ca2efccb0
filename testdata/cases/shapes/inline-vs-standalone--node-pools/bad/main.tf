provider "google" {
  project = "example"
}

resource "google_container_cluster" "main" {
  name = "main"
  node_pool {
    name = "system"
  }
}

resource "google_container_node_pool" "work" {
  name    = "work"
  cluster = google_container_cluster.main.id # expect: inline-vs-standalone
}
