resource "aws_iam_policy" "main" {
  name   = "read"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = var.arns }] })
}

variable "arns" {
  type = list(string)
}
