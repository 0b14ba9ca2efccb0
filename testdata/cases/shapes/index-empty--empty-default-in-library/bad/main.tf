variable "ami_id" { type = string }

variable "subnet_ids" {
  type    = list(string)
  default = []
}

resource "aws_instance" "this" {
  subnet_id     = var.subnet_ids[0] # expect: index-empty
  ami           = var.ami_id
  instance_type = "t3.small"
}
