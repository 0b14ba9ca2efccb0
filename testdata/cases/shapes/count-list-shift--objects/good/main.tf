provider "google" {
  project = "example"
}

variable "instance" { type = string }

variable "databases" {
  type = list(object({ name = string }))
}

resource "google_sql_database" "this" {
  for_each = { for d in var.databases : d.name => d }
  instance = var.instance
  name     = each.value.name
}
