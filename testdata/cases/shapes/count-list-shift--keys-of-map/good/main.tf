provider "aws" {
  region = "eu-west-1"
}

variable "buckets" {
  type = map(string)
}

resource "aws_s3_bucket" "this" {
  for_each = var.buckets
  bucket   = each.key
}
