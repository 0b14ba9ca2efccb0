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
  qualifier     = aws_lambda_alias.live.name
  action        = "lambda:InvokeFunction"
  function_name = var.function_name
  principal     = "events.amazonaws.com"
}
