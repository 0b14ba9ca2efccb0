provider "google" {
  project = "example"
}

variable "names" {
  type    = list(string)
  default = ["a", "b", "c"]
}

module "store" {
  source = "./store"
  count  = length(var.names) # expect: count-list-shift
  name   = var.names[count.index]
}
