resource "aws_ecs_task_definition" "main" {
  family                = "app"
  container_definitions = jsonencode(templatefile("${path.module}/app.tftpl", { image = var.image })) # expect: json-double-encoded
}

variable "image" {
  type = string
}
