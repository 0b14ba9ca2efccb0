provider "aws" {
  region = "eu-west-1"
}

variable "queues" {
  type = list(object({ name = string }))
}

resource "aws_sqs_queue" "this" {
  for_each = toset(var.queues[*].name)
  name     = each.key
}
