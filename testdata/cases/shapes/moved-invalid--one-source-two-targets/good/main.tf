provider "aws" {
  region = "eu-west-1"
}

resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}

resource "aws_sqs_queue" "mail" {
  name = "mail"
}

moved {
  from = aws_sqs_queue.main
  to   = aws_sqs_queue.jobs
}

moved {
  from = aws_sqs_queue.other
  to   = aws_sqs_queue.mail
}
