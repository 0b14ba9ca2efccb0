provider "aws" {
  region = "eu-west-1"
}

variable "buckets" {
  type = map(string)
}

resource "aws_s3_bucket" "this" {
  count  = length(var.buckets)                     # expect: count-list-shift
  bucket = element(keys(var.buckets), count.index) # expect: count-list-shift
}
