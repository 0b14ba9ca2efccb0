resource "aws_iam_policy" "read" {
  name   = "read"
  policy = var.document
}

variable "document" {
  type = string
}
