data "null_data_source" "prefix" {
  inputs = { name = "edge" }
}

resource "random_pet" "server" {
  prefix = data.null_data_source.prefix.outputs["name"] # expect: deferred-data-replace
}
