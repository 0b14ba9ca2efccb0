resource "aws_iam_policy" "main" {
  name   = "read"
  policy = "{ 'Version': \"2012-10-17\", \"Statement\": ${var.statements} }" # expect: json-invalid
}

variable "statements" {
  type = string
}
