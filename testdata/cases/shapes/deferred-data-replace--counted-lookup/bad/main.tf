provider "google" {
  project = "example"
}

variable "lookup" { type = string }

resource "google_compute_network" "main" {
  name = "main"
}

data "google_compute_network" "main" {
  count = var.lookup == "yes" ? 1 : 0
  name  = google_compute_network.main.name
}

resource "google_compute_router" "main" {
  name    = "main"
  network = one(data.google_compute_network.main[*].self_link) # expect: deferred-data-replace
}
