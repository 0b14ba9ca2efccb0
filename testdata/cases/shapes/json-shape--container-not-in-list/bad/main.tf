resource "aws_ecs_task_definition" "main" {
  family                = "app"
  container_definitions = jsonencode({ name = "app", image = "nginx", memory = 128 }) # expect: json-shape
}
