provider "aws" {
  region = "eu-west-1"
}

resource "aws_iam_group" "ops" {
  name = "ops"
}

resource "aws_iam_group_membership" "a" {
  name  = "a"
  group = aws_iam_group.ops.name
  users = ["a", "b"]
}
