resource "aws_cloudwatch_event_rule" "main" {
  name          = "state"
  event_pattern = local.pattern
}

locals {
  pattern = <<JSON
{ "source": ["aws.ec2"] }
JSON
}
