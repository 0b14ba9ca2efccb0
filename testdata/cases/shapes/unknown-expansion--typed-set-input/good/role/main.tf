variable "arns" {
  type = map(string)
}

resource "aws_iam_role_policy_attachment" "this" {
  for_each   = var.arns
  role       = "app"
  policy_arn = each.value
}
