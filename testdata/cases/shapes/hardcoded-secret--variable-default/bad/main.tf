resource "google_sql_user" "main" {
  name     = "app"
  instance = var.instance
  password = var.password # expect: hardcoded-secret
}

variable "password" {
  type      = string
  sensitive = true
  default   = "Example-Only-42"
}

variable "instance" {
  type = string
}
