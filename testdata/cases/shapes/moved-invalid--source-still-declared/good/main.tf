provider "aws" {
  region = "eu-west-1"
}

resource "aws_sqs_queue" "new" {
  name = "jobs"
}

moved {
  from = aws_sqs_queue.old
  to   = aws_sqs_queue.new
}
