resource "aws_iam_policy" "main" {
  name   = "read"
  policy = "${path.module}/read.json" # expect: json-invalid
}
