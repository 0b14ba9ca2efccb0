module "read" {
  source   = "./policy"
  document = file("${path.module}/read.json")
}
