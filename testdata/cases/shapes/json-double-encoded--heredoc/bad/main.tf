resource "aws_cloudwatch_event_rule" "main" {
  name          = "state"
  event_pattern = jsonencode(local.pattern) # expect: json-double-encoded
}

locals {
  pattern = <<JSON
{ "source": ["aws.ec2"] }
JSON
}
