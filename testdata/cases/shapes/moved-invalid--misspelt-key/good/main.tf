provider "aws" {
  region = "eu-west-1"
}

resource "aws_sqs_queue" "all" {
  for_each = toset(["orders", "mail"])
  name     = each.key
}

moved {
  from = aws_sqs_queue.orders
  to   = aws_sqs_queue.all["orders"]
}
