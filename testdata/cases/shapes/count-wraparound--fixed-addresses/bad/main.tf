provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }
variable "subnet_id" { type = string }

variable "addresses" {
  type    = list(string)
  default = ["10.0.1.10", "10.0.1.11"]
}

resource "aws_instance" "node" {
  count         = 3
  subnet_id     = var.subnet_id
  private_ip    = element(var.addresses, count.index) # expect: count-wraparound
  ami           = var.ami_id
  instance_type = "t3.small"
}
