resource "aws_iam_policy" "main" {
  name   = "read"
  policy = file("${path.module}/read.json")
}
