resource "aws_iam_policy" "read" {
  name = "read"
  # expect+3: json-invalid
  policy = <<JSON
{ "Version": "2012-10-17", "Statement": [
  { "Effect": "Allow", "Action": "s3:GetObject", "Resource": [%{for i, b in split(",", var.buckets)}"${b}",%{endfor}] }
] }
JSON
}

variable "buckets" {
  type = string
}
