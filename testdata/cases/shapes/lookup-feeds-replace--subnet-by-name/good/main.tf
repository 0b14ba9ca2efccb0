variable "ami_id" { type = string }
variable "subnet_id" { type = string }

resource "aws_instance" "this" {
  subnet_id     = var.subnet_id
  ami           = var.ami_id
  instance_type = "t3.small"
}
