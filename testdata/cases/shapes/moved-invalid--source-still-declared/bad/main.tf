provider "aws" {
  region = "eu-west-1"
}

resource "aws_sqs_queue" "old" {
  name = "old"
}

resource "aws_sqs_queue" "new" {
  name = "jobs"
}

moved {
  from = aws_sqs_queue.old # expect: moved-invalid
  to   = aws_sqs_queue.new
}
