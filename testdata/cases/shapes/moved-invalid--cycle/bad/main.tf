provider "aws" {
  region = "eu-west-1"
}

resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}

moved {
  from = aws_sqs_queue.a # expect: moved-invalid
  to   = aws_sqs_queue.b # expect: moved-invalid
}

moved {
  from = aws_sqs_queue.b # expect: moved-invalid
  to   = aws_sqs_queue.a # expect: moved-invalid
}
