provider "aws" {
  region = "eu-west-1"
}

variable "policy" { type = string }

variable "extra" {
  type = list(string)
}

resource "aws_iam_policy" "app" {
  policy = var.policy
}

resource "aws_iam_role_policy_attachment" "this" {
  for_each   = toset(concat(var.extra, [aws_iam_policy.app.arn])) # expect: unknown-expansion
  role       = "app"
  policy_arn = each.value
}
