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
  for_each   = { for i, arn in concat(var.extra, [aws_iam_policy.app.arn]) : i => arn }
  role       = "app"
  policy_arn = each.value
}
