provider "aws" {
  region = "eu-west-1"
}

variable "zones" {
  type    = list(string)
  default = ["eu-west-1a", "eu-west-1b", "eu-west-1c"]
}

resource "aws_rds_cluster" "main" {
  engine             = "aurora-postgresql"
  availability_zones = var.zones
}
