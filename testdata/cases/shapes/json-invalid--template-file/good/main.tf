resource "aws_sfn_state_machine" "main" {
  name       = "flow"
  role_arn   = var.role
  definition = templatefile("${path.module}/flow.tftpl", { arn = "arn:aws:lambda:${var.target}" })
}

variable "role" {
  type = string
}

variable "target" {
  type = string
}
