variable "ami_id" { type = string }
variable "subnet_name" { type = string }

data "aws_subnet" "this" {
  tags = { Name = var.subnet_name }
}

resource "aws_instance" "this" {
  subnet_id     = data.aws_subnet.this.id # expect: lookup-feeds-replace
  ami           = var.ami_id
  instance_type = "t3.small"
}
