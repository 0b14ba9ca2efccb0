variable "role" { type = string }

data "aws_caller_identity" "current" {
}

locals {
  arn = "arn:aws:iam::${data.aws_caller_identity.current.account_id}:role/${var.role}"
}

resource "aws_eks_access_entry" "this" {
  cluster_name  = "main"
  principal_arn = local.arn # expect: deferred-data-replace
}
