provider "aws" {
  region = "eu-west-1"
}

variable "base_arn" { type = string }
variable "extra_arn" { type = string }
variable "trust_policy" { type = string }

resource "aws_iam_role" "app" {
  name                = "app"
  managed_policy_arns = [var.base_arn] # expect: inline-vs-standalone
  assume_role_policy  = var.trust_policy
}

resource "aws_iam_role_policy_attachment" "extra" {
  role       = aws_iam_role.app.id # expect: inline-vs-standalone
  policy_arn = var.extra_arn
}
