data "aws_availability_zones" "all" {
}

resource "aws_eip" "this" {
  count = length(data.aws_availability_zones.all.names)
}
