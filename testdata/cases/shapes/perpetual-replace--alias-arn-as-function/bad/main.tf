provider "aws" {
  region = "eu-west-1"
}

variable "function_name" { type = string }

resource "aws_lambda_alias" "live" {
  name             = "live"
  function_name    = var.function_name
  function_version = "1"
}

resource "aws_lambda_permission" "events" {
  function_name = aws_lambda_alias.live.arn # expect: perpetual-replace
  action        = "lambda:InvokeFunction"
  principal     = "events.amazonaws.com"
}
