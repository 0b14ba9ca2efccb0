provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

resource "aws_s3_bucket" "assets" {
  bucket = "example-assets"
}

data "aws_iam_policy_document" "read" {
  statement {
    actions   = ["s3:GetObject"]
    resources = ["arn:aws:s3:::example-assets"]
  }
}

resource "aws_launch_configuration" "web" {
  name_prefix   = "web"
  user_data     = data.aws_iam_policy_document.read.json
  image_id      = var.ami_id
  instance_type = "t3.small"
}
