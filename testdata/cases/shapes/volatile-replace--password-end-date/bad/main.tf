variable "application_id" { type = string }

resource "azuread_application_password" "ci" {
  application_id = var.application_id
  end_date       = timeadd(timestamp(), "8760h") # expect: volatile-replace
}
