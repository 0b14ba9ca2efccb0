resource "aws_cloudwatch_event_rule" "main" {
  name = "state"

  event_pattern = <<JSON
{ "source": ["aws.ec2", "aws.ecs"] }
JSON
}
