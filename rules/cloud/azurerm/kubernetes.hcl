cloud-value "azurerm_kubernetes_cluster.name" {
  when    = longer(value, 63) || matches(value, "[^\\w-]|^[_-]|[_-]$")
  message = "a cluster's name has at most 63 letters, digits, `_` and `-`, and starts and ends with a letter or digit"
  source  = "Azure docs: Naming rules and restrictions for Azure resources"
  fails   = "aks.prod"
  passes  = "aks-prod"
}

cloud-combination "azurerm_kubernetes_cluster.workload_identity_enabled" {
  when    = isset(value) && self.oidc_issuer_enabled == false
  message = "workload identity needs `oidc_issuer_enabled = true`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { workload_identity_enabled = true, oidc_issuer_enabled = false }
  passes  = { oidc_issuer_enabled = true }
}

cloud-combination "azurerm_kubernetes_cluster.workload_identity_enabled" {
  when    = isset(value) && self.oidc_issuer_enabled == null && versionin(provider_version, "< 5")
  message = "workload identity needs `oidc_issuer_enabled = true`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { workload_identity_enabled = true }
  passes  = { oidc_issuer_enabled = true }
}

cloud-combination "azurerm_kubernetes_cluster.automatic_upgrade_channel" {
  when    = value == "node-image" && effective.node_os_upgrade_channel != "NodeImage"
  message = "the node-image channel needs `node_os_upgrade_channel = \"NodeImage\"`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { automatic_upgrade_channel = "node-image", node_os_upgrade_channel = "None" }
  passes  = { node_os_upgrade_channel = "NodeImage" }
}

cloud-combination "azurerm_kubernetes_cluster.cost_analysis_enabled" {
  when    = isset(value) && effective.sku_tier == "Free"
  message = "cost analysis needs the Standard or Premium tier"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { cost_analysis_enabled = true }
  passes  = { sku_tier = "Standard" }
}

cloud-combination "azurerm_kubernetes_cluster.private_dns_zone_id" {
  when = (
    self.identity[0].type == "SystemAssigned"
    && (like(value, "/subscriptions/*") || like(reference(value), "*azurerm_private_dns_zone.id"))
  )
  message = "a cluster with its own private DNS zone needs a user-assigned identity"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { private_dns_zone_id = azurerm_private_dns_zone.a.id, identity = { type = "SystemAssigned" } }
  passes  = { identity = { type = "UserAssigned" } }
}

cloud-combination "azurerm_kubernetes_cluster.dns_prefix_private_cluster" {
  when = (
    isset(value)
    && (!isset(self.private_cluster_enabled) || among(self.private_dns_zone_id, ["System", "None"]))
  )
  message = "`dns_prefix_private_cluster` is only for a private cluster with its own DNS zone"
  help    = "Use `dns_prefix`."
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { dns_prefix_private_cluster = "aks" }
  passes  = { private_cluster_enabled = true, private_dns_zone_id = "id" }
}

cloud-combination "azurerm_kubernetes_cluster.local_account_disabled" {
  when    = isset(value) && !isset(self.azure_active_directory_role_based_access_control)
  message = "disabling local accounts needs `azure_active_directory_role_based_access_control`"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = { local_account_disabled = true }
  passes  = { azure_active_directory_role_based_access_control = { azure_rbac_enabled = true } }
}

cloud-combination "azurerm_kubernetes_cluster.node_resource_group" {
  when    = value == self.resource_group_name
  message = "the node resource group must be a new one, not the cluster's own"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = { node_resource_group = "rg", resource_group_name = "rg" }
  passes  = { node_resource_group = "rg-nodes" }
}

cloud-reference "azurerm_kubernetes_cluster.node_resource_group" {
  when    = reference(value) == "azurerm_resource_group.name"
  message = "Azure creates the node resource group, so it may not exist already"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = { node_resource_group = azurerm_resource_group.a.name }
  passes  = { node_resource_group = "rg-nodes" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.pod_cidr" {
  when    = isset(value) && self.network_plugin == "azure" && !isset(self.network_plugin_mode)
  message = "with the azure plugin, `pod_cidr` needs `network_plugin_mode = \"overlay\"`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { pod_cidr = "10.244.0.0/16", network_plugin = "azure" }
  passes  = { network_plugin_mode = "overlay" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile" {
  when    = isset(self.dns_service_ip) && self.service_cidr == null && self.service_cidrs == null
  message = "`dns_service_ip` needs `service_cidr`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { dns_service_ip = "10.2.0.10" }
  passes  = { service_cidr = "10.2.0.0/24" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile" {
  when    = isset(self.service_cidr) && self.dns_service_ip == null
  message = "`service_cidr` needs `dns_service_ip`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { service_cidr = "10.2.0.0/24" }
  passes  = { dns_service_ip = "10.2.0.10" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.dns_service_ip" {
  when    = !cidrcontains(self.service_cidr, "${value}/32")
  message = "the DNS service's address is outside `service_cidr`"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = { dns_service_ip = "10.0.0.10", service_cidr = "10.2.0.0/24" }
  passes  = { dns_service_ip = "10.2.0.10" }
}

cloud-value "azurerm_kubernetes_cluster.network_profile.service_cidr" {
  when    = cidrlength(value) < 12
  message = "the service range may not be larger than /12"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = "10.0.0.0/8"
  passes  = "10.2.0.0/16"
}

cloud-value "azurerm_kubernetes_cluster.network_profile.service_cidr" "azurerm_kubernetes_cluster.network_profile.pod_cidr" {
  when     = anytrue([for r in ["169.254.0.0/16", "172.30.0.0/15", "192.0.2.0/24"] : cidroverlaps(value, r)])
  message  = "AKS reserves 169.254.0.0/16, 172.30.0.0/16, 172.31.0.0/16 and 192.0.2.0/24"
  severity = "warning"
  source   = "Azure/AKS#2234"
  fails    = "172.30.0.0/16"
  passes   = "172.20.0.0/16"
}

cloud-reference "azurerm_kubernetes_cluster.network_profile.service_cidr" {
  when    = cidroverlaps(value, target(resource.default_node_pool[0].vnet_subnet_id, "azurerm_subnet").address_prefixes[0])
  message = "the service range overlaps the nodes' subnet"
  source  = "Azure error ServiceCidrOverlapExistingSubnetsCidr, in hashicorp/terraform-provider-azurerm#3778, hashicorp/terraform-provider-azurerm#15711"
  fails   = { service_cidr = "10.0.0.0/16", resource = { default_node_pool = { vnet_subnet_id = azurerm_subnet.a.id } }, azurerm_subnet = { address_prefixes = ["10.0.1.0/24"] } }
  passes  = { service_cidr = "10.2.0.0/16" }
}

cloud-reference "azurerm_kubernetes_cluster" {
  when = (
    alltrue([for p in self.network_profile : p.service_cidr == null && p.service_cidrs == null])
    && cidroverlaps("10.0.0.0/16", target(self.default_node_pool[0].vnet_subnet_id, "azurerm_subnet").address_prefixes[0])
  )
  message = "the nodes' subnet overlaps the default service range, 10.0.0.0/16"
  help    = "Set `service_cidr` and `dns_service_ip` in `network_profile`."
  source  = "Azure error ServiceCidrOverlapExistingSubnetsCidr, in hashicorp/terraform-provider-azurerm#15711, Azure/terraform-azurerm-aks#57"
  fails   = { default_node_pool = { vnet_subnet_id = azurerm_subnet.a.id }, azurerm_subnet = { address_prefixes = ["10.0.1.0/24"] } }
  passes  = { network_profile = { service_cidr = "10.2.0.0/16" } }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.network_policy" {
  when    = value == "azure" && self.network_plugin == "kubenet"
  message = "`network_policy = \"azure\"` needs the azure network plugin"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = { network_policy = "azure", network_plugin = "kubenet" }
  passes  = { network_plugin = "azure" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.network_data_plane" {
  when    = value == "cilium" && self.network_plugin == "kubenet"
  message = "`network_data_plane = \"cilium\"` needs the azure network plugin"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = { network_data_plane = "cilium", network_plugin = "kubenet" }
  passes  = { network_plugin = "azure" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.network_plugin_mode" {
  when    = value == "overlay" && self.network_plugin == "kubenet"
  message = "`network_plugin_mode = \"overlay\"` needs the azure network plugin"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = { network_plugin_mode = "overlay", network_plugin = "kubenet" }
  passes  = { network_plugin = "azure" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.network_mode" {
  when    = value == "transparent" && self.network_plugin == "kubenet"
  message = "`network_mode = \"transparent\"` needs the azure network plugin"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = { network_mode = "transparent", network_plugin = "kubenet" }
  passes  = { network_plugin = "azure" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.network_policy" {
  when    = value == "cilium" && self.network_data_plane != "cilium" && versionin(provider_version, ">= 4")
  message = "the cilium policy needs `network_data_plane = \"cilium\"`"
  source  = "azurerm docs: r/kubernetes_cluster"
  fails   = { network_policy = "cilium" }
  passes  = { network_data_plane = "cilium" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile" {
  when    = isset(self.load_balancer_profile) && among(self.load_balancer_sku, "basic")
  message = "`load_balancer_profile` needs the standard load balancer"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { load_balancer_profile = { idle_timeout_in_minutes = 10 }, load_balancer_sku = "basic" }
  passes  = { load_balancer_sku = "standard" }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile" {
  when    = isset(self.nat_gateway_profile) && among(self.load_balancer_sku, "basic")
  message = "`nat_gateway_profile` needs the standard load balancer"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { nat_gateway_profile = { idle_timeout_in_minutes = 10 }, load_balancer_sku = "basic" }
  passes  = { load_balancer_sku = "standard" }
}

cloud-value "azurerm_kubernetes_cluster.network_profile.ip_versions" {
  when    = length(value) == 1 && among(value, "IPv6")
  message = "a cluster cannot be IPv6 only"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { ip_versions = ["IPv6"] }
  passes  = { ip_versions = ["IPv4", "IPv6"] }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.service_cidrs" {
  when    = length(value) > 1 && !among(self.ip_versions, "IPv6")
  message = "several `service_cidrs` need `ip_versions = [\"IPv4\", \"IPv6\"]`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { service_cidrs = ["10.2.0.0/16", "fd00::/108"] }
  passes  = { ip_versions = ["IPv4", "IPv6"] }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.pod_cidrs" {
  when    = length(value) > 1 && !among(self.ip_versions, "IPv6")
  message = "several `pod_cidrs` need `ip_versions = [\"IPv4\", \"IPv6\"]`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { pod_cidrs = ["10.2.0.0/16", "fd00::/108"] }
  passes  = { ip_versions = ["IPv4", "IPv6"] }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.outbound_type" {
  when    = value == "none" && !among(resource.bootstrap_profile[*].artifact_source, "Cache")
  message = "a cluster without outbound access needs `artifact_source = \"Cache\"` in `bootstrap_profile`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { outbound_type = "none" }
  passes  = { resource = { bootstrap_profile = { artifact_source = "Cache" } } }
}

cloud-combination "azurerm_kubernetes_cluster.network_profile" {
  when    = isset(self.advanced_networking[0].security_enabled) && self.network_data_plane != "cilium"
  message = "advanced network security needs `network_data_plane = \"cilium\"`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails   = { advanced_networking = { security_enabled = true } }
  passes  = { network_data_plane = "cilium" }
}

cloud-combination "azurerm_kubernetes_cluster.default_node_pool.node_count" {
  when        = isset(value) && isset(self.auto_scaling_enabled) && (value < self.min_count || value > self.max_count)
  message     = "a new pool's `node_count` must lie between `min_count` and `max_count`"
  severity    = "warning"
  first_apply = true
  source      = "azurerm provider: the checks of azurerm_kubernetes_cluster"
  fails       = { node_count = 1, auto_scaling_enabled = true, min_count = 2, max_count = 4 }
  passes      = { node_count = 2 }
}

cloud-combination "azurerm_kubernetes_cluster_node_pool.auto_scaling_enabled" "azurerm_kubernetes_cluster.default_node_pool.auto_scaling_enabled" {
  when    = isset(value) && self.max_count == null
  message = "an autoscaled pool needs `max_count`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster_node_pool"
  fails   = { auto_scaling_enabled = true }
  passes  = { max_count = 3 }
}

cloud-combination "azurerm_kubernetes_cluster_node_pool" "azurerm_kubernetes_cluster.default_node_pool" {
  when = (
    (isset(self.max_count) || isset(self.min_count))
    && !isset(self.auto_scaling_enabled)
    && versionin(provider_version, ">= 4")
  )
  message = "`min_count` and `max_count` need `auto_scaling_enabled = true`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster_node_pool"
  fails   = { max_count = 3 }
  passes  = { auto_scaling_enabled = true }
}

cloud-combination "azurerm_kubernetes_cluster_node_pool.max_count" "azurerm_kubernetes_cluster.default_node_pool.max_count" {
  when    = isset(value) && value < self.min_count
  message = "`max_count` is below `min_count`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster_node_pool"
  fails   = { max_count = 1, min_count = 2 }
  passes  = { max_count = 2 }
}

cloud-combination "azurerm_kubernetes_cluster_node_pool.linux_os_config.sysctl_config" "azurerm_kubernetes_cluster.default_node_pool.linux_os_config.sysctl_config" {
  when    = isset(self.net_ipv4_ip_local_port_range_min) != isset(self.net_ipv4_ip_local_port_range_max)
  message = "the local port range needs both of its ends"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster_node_pool"
  fails   = { net_ipv4_ip_local_port_range_min = 1024 }
  passes  = { net_ipv4_ip_local_port_range_max = 60000 }
}

cloud-combination "azurerm_kubernetes_cluster.default_node_pool.auto_scaling_enabled" {
  when    = isset(value) && self.min_count == null
  message = "an autoscaled default pool needs `min_count`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster:default_node_pool"
  fails   = { auto_scaling_enabled = true }
  passes  = { min_count = 1 }
}

cloud-combination "azurerm_kubernetes_cluster_node_pool.name" {
  when    = self.os_type == "Windows" && longer(value, 6)
  message = "a Windows pool's name has at most 6 characters"
  source  = "azurerm docs: r/kubernetes_cluster_node_pool"
  fails   = { name = "windows", os_type = "Windows" }
  passes  = { name = "win" }
}

cloud-combination "azurerm_kubernetes_cluster_node_pool.eviction_policy" {
  when    = isset(value) && effective.priority != "Spot"
  message = "`eviction_policy` is only for Spot pools"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster_node_pool"
  fails   = { eviction_policy = "Delete" }
  passes  = { priority = "Spot" }
}

cloud-combination "azurerm_kubernetes_cluster_node_pool.spot_max_price" {
  when    = value > 0 && effective.priority != "Spot"
  message = "`spot_max_price` is only for Spot pools"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster_node_pool"
  fails   = { spot_max_price = 0.5 }
  passes  = { priority = "Spot" }
}

cloud-combination "azurerm_kubernetes_cluster_node_pool.upgrade_settings.max_surge" "azurerm_kubernetes_cluster_node_pool.upgrade_settings.max_unavailable" {
  when    = isset(value) && resource.priority == "Spot" && versionin(provider_version, ">= 4.65")
  message = "a Spot pool takes neither `max_surge` nor `max_unavailable`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster_node_pool"
  fails   = { max_surge = "10%", resource = { priority = "Spot" } }
  passes  = { resource = { priority = "Regular" } }
}

cloud-combination "azurerm_kubernetes_cluster_node_pool" {
  when    = isset(self.linux_os_config) && self.os_type == "Windows"
  message = "a Windows pool takes no `linux_os_config`"
  source  = "azurerm provider: the checks of azurerm_kubernetes_cluster_node_pool"
  fails   = { linux_os_config = { swap_file_size_mb = 100 }, os_type = "Windows" }
  passes  = { os_type = "Linux" }
}

cloud-value "azurerm_kubernetes_cluster.default_node_pool.vm_size" {
  when    = matches(value, "^Standard_(B1(ls|s|ms)|B2[ap]?ts_v2|DS?1(_v2)?|A1_v2|F1s?)$")
  message = "a system pool needs at least 2 cores and 4 GB, and ${value} has less"
  source  = "Azure error SystemPoolSkuTooLow"
  fails   = "Standard_B1s"
  passes  = "Standard_D2s_v5"
}

cloud-combination "azurerm_kubernetes_cluster.network_profile.load_balancer_profile.outbound_ports_allocated" {
  when     = value % 8 != 0
  message  = "the number of ports must be a multiple of 8"
  severity = "warning"
  source   = "jenkins-infra/azure: \"set up LB ports amount to valid values\""
  fails    = 2900
  passes   = 2560
}

cloud-combination "azurerm_kubernetes_cluster_node_pool.node_taints[*]" {
  when    = self.mode == "System" && !like(value, ["CriticalAddonsOnly*", "*:PreferNoSchedule"])
  message = "a system pool takes only the taint `CriticalAddonsOnly`, or the effect `PreferNoSchedule`"
  source  = "public reports of the error"
  fails   = { mode = "System", node_taints = ["team=a:NoSchedule"] }
  passes  = [{ node_taints = ["CriticalAddonsOnly=true:NoSchedule"] }, { mode = "User" }]
}
