provider "aws" {
  region = "eu-west-1"
}

variable "function_name" { type = string }

resource "aws_lambda_permission" "rule" {
  for_each      = toset(["a", "b"])
  statement_id  = "AllowEvents${each.key}"
  source_arn    = "arn:aws:events:eu-west-1:123456789012:rule/${each.key}"
  action        = "lambda:InvokeFunction"
  function_name = var.function_name
  principal     = "events.amazonaws.com"
}
