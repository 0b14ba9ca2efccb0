provider "aws" {
  region = "eu-west-1"
}

resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}

moved {
  from = aws_sqs_queue.a
  to   = aws_sqs_queue.b
}

moved {
  from = aws_sqs_queue.b
  to   = aws_sqs_queue.jobs
}
