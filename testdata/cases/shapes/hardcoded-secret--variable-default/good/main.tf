resource "google_sql_user" "main" {
  name     = "app"
  instance = var.instance
  password = var.password
}

variable "password" {
  type      = string
  sensitive = true
}

variable "instance" {
  type = string
}
