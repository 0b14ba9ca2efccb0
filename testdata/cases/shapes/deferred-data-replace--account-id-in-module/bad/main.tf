provider "aws" {
  region = "eu-west-1"
}

resource "aws_s3_bucket" "state" {
  bucket = "example-state"
}

module "access" {
  source     = "./access"
  for_each   = toset(["dev", "ops"])
  role       = each.key
  depends_on = [aws_s3_bucket.state]
}
