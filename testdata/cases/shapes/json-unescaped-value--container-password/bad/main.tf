resource "aws_ecs_task_definition" "main" {
  family                = "app"
  container_definitions = templatefile("${path.module}/app.tftpl", { password = var.password }) # expect: json-unescaped-value
}

variable "password" {
  type      = string
  sensitive = true
}
