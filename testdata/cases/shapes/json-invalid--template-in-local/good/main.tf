locals {
  policy = templatefile("${path.module}/read.tftpl", { arn = var.arn })
}

resource "aws_iam_policy" "read" {
  name   = "read"
  policy = local.policy
}

variable "arn" {
  type = string
}
