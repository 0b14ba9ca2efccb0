provider "aws" {
  region = "eu-west-1"
}

variable "bucket" { type = string }
variable "queue_arn" { type = string }

resource "aws_s3_bucket_notification" "a" {
  bucket      = var.bucket
  eventbridge = true
}

resource "aws_s3_bucket_notification" "b" {
  bucket = var.bucket # expect: authoritative-conflict
  queue {
    queue_arn = var.queue_arn
    events    = ["s3:ObjectCreated:*"]
  }
}
