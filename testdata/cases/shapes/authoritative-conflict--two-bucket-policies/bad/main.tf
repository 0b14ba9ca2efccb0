provider "aws" {
  region = "eu-west-1"
}

variable "delivery_policy" { type = string }
variable "tls_policy" { type = string }

resource "aws_s3_bucket" "logs" {
  bucket = "example-logs"
}

resource "aws_s3_bucket_policy" "tls" {
  bucket = aws_s3_bucket.logs.id
  policy = var.tls_policy
}

resource "aws_s3_bucket_policy" "delivery" {
  bucket = aws_s3_bucket.logs.bucket # expect: authoritative-conflict
  policy = var.delivery_policy
}
