resource "aws_cloudwatch_event_rule" "main" {
  name = "state"
  # expect+2: json-duplicate-key
  event_pattern = <<JSON
{ "source": ["aws.ec2"], "source": ["aws.ecs"] }
JSON
}
