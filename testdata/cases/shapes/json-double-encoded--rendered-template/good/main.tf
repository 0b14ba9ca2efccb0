resource "aws_ecs_task_definition" "main" {
  family                = "app"
  container_definitions = templatefile("${path.module}/app.tftpl", { image = var.image })
}

variable "image" {
  type = string
}
