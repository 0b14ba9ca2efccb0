provider "google" {
  project = "example"
}

variable "instance" { type = string }

variable "databases" {
  type = list(object({ name = string }))
}

resource "google_sql_database" "this" {
  count    = length(var.databases) # expect: count-list-shift
  instance = var.instance
  name     = var.databases[count.index].name # expect: count-list-shift
}
