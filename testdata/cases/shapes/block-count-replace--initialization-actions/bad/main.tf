provider "google" {
  project = "example"
}

resource "google_dataproc_cluster" "main" {
  name = "main"
  cluster_config {
    initialization_action { # expect: block-count-replace
      script = "gs://example/setup.sh"
    }
  }
}
