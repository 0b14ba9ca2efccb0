variable "arns" {
  type = set(string)
}

resource "aws_iam_role_policy_attachment" "this" {
  for_each   = var.arns # expect: unknown-expansion
  role       = "app"
  policy_arn = each.value
}
