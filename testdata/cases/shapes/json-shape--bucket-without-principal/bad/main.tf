resource "aws_s3_bucket_policy" "main" {
  bucket = var.bucket
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "arn:aws:s3:::${var.bucket}/*" }] }) # expect: json-shape
}

variable "bucket" {
  type = string
}
