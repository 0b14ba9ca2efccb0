resource "aws_iam_policy" "main" {
  name   = "read"
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Sid = "A", Effect = "Allow", Action = "s3:GetObject", Resource = "*" }, { Sid = "A", Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] }) # expect: json-shape
}
