provider "google" {
  project = "example"
}

resource "google_compute_network" "main" {
  name                    = "main"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "a" {
  name          = "a"
  network       = google_compute_network.main.id
  ip_cidr_range = "10.0.0.0/20"
  region        = "europe-west1"
}

resource "google_compute_subnetwork" "b" {
  name          = "b"
  network       = google_compute_network.main.self_link
  ip_cidr_range = "10.1.0.0/20"
  region        = "europe-west1"
  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = "10.0.0.0/16" # expect: subnet-outside-range
  }
}
