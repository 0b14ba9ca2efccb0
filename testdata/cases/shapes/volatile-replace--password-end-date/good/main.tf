variable "application_id" { type = string }

resource "time_static" "now" {
}

resource "azuread_application_password" "ci" {
  application_id = var.application_id
  end_date       = timeadd(time_static.now.rfc3339, "8760h")
}
