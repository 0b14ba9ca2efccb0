variable "keys" {
  type = set(object({ name = string, id = string }))
}

resource "aws_kms_alias" "this" {
  for_each      = { for key in var.keys : key.name => key... }
  name          = "alias/${each.key}"
  target_key_id = each.value[0].id
}
