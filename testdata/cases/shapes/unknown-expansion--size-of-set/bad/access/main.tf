variable "ids" {
  type = set(string)
}

resource "terraform_data" "this" {
  count = length(var.ids) # expect: unknown-expansion
}
