provider "aws" {
  region = "eu-west-1"
}

variable "extra_arn" { type = string }
variable "trust_policy" { type = string }

resource "aws_iam_role" "app" {
  name               = "app"
  assume_role_policy = var.trust_policy
}

resource "aws_iam_role_policy_attachments_exclusive" "app" {
  role_name   = aws_iam_role.app.name
  policy_arns = ["arn:aws:iam::aws:policy/ReadOnlyAccess"]
}

resource "aws_iam_role_policy_attachment" "extra" {
  role       = aws_iam_role.app.id # expect: authoritative-conflict
  policy_arn = var.extra_arn
}
