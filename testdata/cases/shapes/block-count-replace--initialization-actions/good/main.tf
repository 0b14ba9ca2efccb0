provider "google" {
  project = "example"
}

resource "google_dataproc_cluster" "main" {
  name = "main"
  cluster_config {
    initialization_action {
      script = "gs://example/setup.sh"
    }
  }
  lifecycle {
    prevent_destroy = true
  }
}
