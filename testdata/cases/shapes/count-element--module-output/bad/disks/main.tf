resource "google_compute_disk" "this" {
  count = 2
  name  = "data-${count.index}"
  zone  = "europe-west1-b"
}

output "ids" {
  value = google_compute_disk.this.*.id
}
