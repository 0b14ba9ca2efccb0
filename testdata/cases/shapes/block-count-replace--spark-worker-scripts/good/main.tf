provider "azurerm" {
  features {}
}

variable "location" { type = string }
variable "password" { type = string }

variable "scripts" {
  type = map(string)
}

resource "azurerm_hdinsight_spark_cluster" "main" {
  name                = "main"
  location            = var.location
  resource_group_name = "main"
  cluster_version     = "5.1"
  tier                = "Standard"
  component_version {
    spark = "3.3"
  }
  gateway {
    username = "ops"
    password = var.password
  }
  roles {
    head_node {
      vm_size  = "Standard_D3_V2"
      username = "ops"
      password = var.password
    }
    zookeeper_node {
      vm_size  = "Standard_D3_V2"
      username = "ops"
      password = var.password
    }
    worker_node {
      vm_size               = "Standard_D3_V2"
      username              = "ops"
      password              = var.password
      target_instance_count = 3
      dynamic "script_actions" {
        for_each = var.scripts
        content {
          name = script_actions.key
          uri  = script_actions.value
        }
      }
    }
  }
  lifecycle {
    prevent_destroy = true
  }
}
