variable "machine_id" { type = string }

variable "size" {
  type = number
}

variable "disk_ids" {
  type = list(string)
}

resource "azurerm_virtual_machine_data_disk_attachment" "this" {
  count              = var.size
  lun                = count.index
  managed_disk_id    = element(var.disk_ids, count.index) # expect: count-wraparound
  caching            = "None"
  virtual_machine_id = var.machine_id
}
