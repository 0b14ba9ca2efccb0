variable "revision" { type = string }

resource "terraform_data" "this" {
  input = var.revision
}

output "id" {
  value = terraform_data.this.id
}

output "name" {
  value = "edge"
}
