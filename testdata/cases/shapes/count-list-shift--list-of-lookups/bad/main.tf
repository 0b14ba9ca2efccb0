provider "aws" {
  region = "eu-west-1"
}

variable "policy_arn" { type = string }

variable "teams" {
  type = map(list(string))
}

locals {
  users = flatten(values(var.teams))
}

resource "aws_iam_user_policy_attachment" "read" {
  count      = length(local.users)               # expect: count-list-shift
  user       = element(local.users, count.index) # expect: count-list-shift
  policy_arn = var.policy_arn
}
