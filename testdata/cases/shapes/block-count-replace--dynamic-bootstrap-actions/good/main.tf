provider "aws" {
  region = "eu-west-1"
}

variable "role" { type = string }

variable "scripts" {
  type = list(string)
}

resource "aws_emr_cluster" "main" {
  name          = "main"
  release_label = "emr-7.0.0"
  service_role  = var.role
  dynamic "bootstrap_action" {
    for_each = var.scripts
    content {
      name = "setup"
      path = bootstrap_action.value
    }
  }
  lifecycle {
    prevent_destroy = true
  }
}
