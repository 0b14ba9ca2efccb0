provider "aws" {
  region = "eu-west-1"
}

variable "policy_arn" { type = string }
variable "trust_policy" { type = string }

resource "aws_iam_role" "app" {
  name_prefix        = "app"
  assume_role_policy = var.trust_policy
}

resource "aws_iam_role_policy_attachment" "read" {
  for_each   = toset([aws_iam_role.app.name]) # expect: unknown-expansion
  role       = each.key
  policy_arn = var.policy_arn
}
