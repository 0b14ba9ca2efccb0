provider "aws" {
  region = "eu-west-1"
}

variable "policy" { type = string }

resource "aws_iam_policy" "app" {
  policy = var.policy
}

module "role" {
  source = "./role"
  arns   = [aws_iam_policy.app.arn]
}
