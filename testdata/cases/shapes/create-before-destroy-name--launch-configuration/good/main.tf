provider "aws" {
  region = "eu-west-1"
}

variable "ami_id" { type = string }

module "queue" {
  source = "./queue"
  name   = "main"
  ami_id = var.ami_id
}
