provider "aws" {
  region = "eu-west-1"
}

variable "queues" {
  type = list(object({ name = string }))
}

resource "aws_sqs_queue" "this" {
  count = length(var.queues)                      # expect: count-list-shift
  name  = element(var.queues.*.name, count.index) # expect: count-list-shift
}
