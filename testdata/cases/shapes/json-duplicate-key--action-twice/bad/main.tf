resource "aws_iam_policy" "read" {
  name = "read"
  # expect+3: json-duplicate-key
  policy = <<JSON
{ "Version": "2012-10-17", "Statement": [
  { "Effect": "Allow", "Action": "s3:GetObject", "Action": "s3:PutObject", "Resource": "*" }
] }
JSON
}
