cloud-combination "azurerm_linux_virtual_machine.eviction_policy" "azurerm_windows_virtual_machine.eviction_policy" "azurerm_linux_virtual_machine_scale_set.eviction_policy" "azurerm_windows_virtual_machine_scale_set.eviction_policy" "azurerm_orchestrated_virtual_machine_scale_set.eviction_policy" {
  when    = isset(value) && effective.priority != "Spot"
  message = "`eviction_policy` is only for Spot machines"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { eviction_policy = "Delete" }
  passes  = { priority = "Spot" }
}

cloud-combination "azurerm_linux_virtual_machine.priority" "azurerm_windows_virtual_machine.priority" "azurerm_linux_virtual_machine_scale_set.priority" "azurerm_windows_virtual_machine_scale_set.priority" "azurerm_orchestrated_virtual_machine_scale_set.priority" {
  when    = value == "Spot" && !isset(self.eviction_policy)
  message = "Spot machines need `eviction_policy`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { priority = "Spot" }
  passes  = { eviction_policy = "Delete" }
}

cloud-combination "azurerm_linux_virtual_machine.max_bid_price" "azurerm_windows_virtual_machine.max_bid_price" "azurerm_linux_virtual_machine_scale_set.max_bid_price" "azurerm_windows_virtual_machine_scale_set.max_bid_price" "azurerm_orchestrated_virtual_machine_scale_set.max_bid_price" {
  when    = value > 0 && effective.priority != "Spot"
  message = "`max_bid_price` is only for Spot machines"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { max_bid_price = 0.5 }
  passes  = { priority = "Spot" }
}

cloud-combination "azurerm_linux_virtual_machine.os_disk" "azurerm_windows_virtual_machine.os_disk" "azurerm_linux_virtual_machine_scale_set.os_disk" "azurerm_windows_virtual_machine_scale_set.os_disk" {
  when    = isset(self.diff_disk_settings) && self.caching != "ReadOnly"
  message = "an ephemeral OS disk needs `caching = \"ReadOnly\"`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { diff_disk_settings = { option = "Local" }, caching = "ReadWrite" }
  passes  = { caching = "ReadOnly" }
}

cloud-combination "azurerm_linux_virtual_machine.os_disk.secure_vm_disk_encryption_set_id" "azurerm_windows_virtual_machine.os_disk.secure_vm_disk_encryption_set_id" "azurerm_linux_virtual_machine_scale_set.os_disk.secure_vm_disk_encryption_set_id" "azurerm_windows_virtual_machine_scale_set.os_disk.secure_vm_disk_encryption_set_id" {
  when    = isset(value) && self.security_encryption_type != "DiskWithVMGuestState"
  message = "this encryption set needs `security_encryption_type = \"DiskWithVMGuestState\"`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { secure_vm_disk_encryption_set_id = "id" }
  passes  = { security_encryption_type = "DiskWithVMGuestState" }
}

cloud-combination "azurerm_linux_virtual_machine.os_disk.security_encryption_type" "azurerm_windows_virtual_machine.os_disk.security_encryption_type" "azurerm_linux_virtual_machine_scale_set.os_disk.security_encryption_type" "azurerm_windows_virtual_machine_scale_set.os_disk.security_encryption_type" {
  when    = isset(value) && !isset(resource.vtpm_enabled)
  message = "a confidential OS disk needs `vtpm_enabled = true`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { security_encryption_type = "VMGuestStateOnly" }
  passes  = { resource = { vtpm_enabled = true } }
}

cloud-combination "azurerm_linux_virtual_machine.os_disk.security_encryption_type" "azurerm_windows_virtual_machine.os_disk.security_encryption_type" "azurerm_linux_virtual_machine_scale_set.os_disk.security_encryption_type" "azurerm_windows_virtual_machine_scale_set.os_disk.security_encryption_type" {
  when    = value == "DiskWithVMGuestState" && !isset(resource.secure_boot_enabled)
  message = "DiskWithVMGuestState needs `secure_boot_enabled = true`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { security_encryption_type = "DiskWithVMGuestState" }
  passes  = { resource = { secure_boot_enabled = true } }
}

cloud-combination "azurerm_linux_virtual_machine.os_disk.write_accelerator_enabled" "azurerm_windows_virtual_machine.os_disk.write_accelerator_enabled" "azurerm_linux_virtual_machine_scale_set.os_disk.write_accelerator_enabled" "azurerm_windows_virtual_machine_scale_set.os_disk.write_accelerator_enabled" {
  when    = isset(value) && like(self.storage_account_type, "Standard*")
  message = "the write accelerator needs a Premium disk"
  source  = "azurerm docs: r/linux_virtual_machine"
  fails   = { write_accelerator_enabled = true, storage_account_type = "Standard_LRS" }
  passes  = { storage_account_type = "Premium_LRS" }
}

cloud-combination "azurerm_linux_virtual_machine.patch_mode" "azurerm_windows_virtual_machine.patch_mode" {
  when    = value == "AutomaticByPlatform" && self.provision_vm_agent == false
  message = "this `patch_mode` needs the VM agent"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { patch_mode = "AutomaticByPlatform", provision_vm_agent = false }
  passes  = { provision_vm_agent = true }
}

cloud-combination "azurerm_linux_virtual_machine.patch_assessment_mode" "azurerm_windows_virtual_machine.patch_assessment_mode" {
  when    = value == "AutomaticByPlatform" && self.provision_vm_agent == false
  message = "this `patch_assessment_mode` needs the VM agent"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { patch_assessment_mode = "AutomaticByPlatform", provision_vm_agent = false }
  passes  = { provision_vm_agent = true }
}

cloud-combination "azurerm_linux_virtual_machine.bypass_platform_safety_checks_on_user_schedule_enabled" "azurerm_windows_virtual_machine.bypass_platform_safety_checks_on_user_schedule_enabled" {
  when    = isset(value) && self.patch_mode != "AutomaticByPlatform"
  message = "`bypass_platform_safety_checks_on_user_schedule_enabled` needs `patch_mode = \"AutomaticByPlatform\"`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { bypass_platform_safety_checks_on_user_schedule_enabled = true }
  passes  = { patch_mode = "AutomaticByPlatform" }
}

cloud-combination "azurerm_linux_virtual_machine.reboot_setting" "azurerm_windows_virtual_machine.reboot_setting" {
  when    = isset(value) && self.patch_mode != "AutomaticByPlatform"
  message = "`reboot_setting` needs `patch_mode = \"AutomaticByPlatform\"`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { reboot_setting = "Always" }
  passes  = { patch_mode = "AutomaticByPlatform" }
}

cloud-combination "azurerm_linux_virtual_machine.provision_vm_agent" "azurerm_windows_virtual_machine.provision_vm_agent" {
  when        = value == false && self.allow_extension_operations == true
  message     = "on a new machine without the VM agent, `allow_extension_operations` must be false"
  severity    = "warning"
  first_apply = true
  source      = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails       = { provision_vm_agent = false, allow_extension_operations = true }
  passes      = { allow_extension_operations = false }
}

cloud-combination "azurerm_linux_virtual_machine.admin_password" {
  when    = isset(value) && !isset(self.admin_ssh_key) && self.disable_password_authentication != false
  message = "a machine with only a password needs `disable_password_authentication = false`"
  help    = "Or add an `admin_ssh_key`."
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = [{ admin_password = "p" }, { admin_password = random_password.a.result }]
  passes  = { disable_password_authentication = false }
}

cloud-combination "azurerm_linux_virtual_machine.disable_password_authentication" {
  when    = value == false && !isset(self.admin_password) && !isset(self.os_managed_disk_id)
  message = "password authentication needs `admin_password`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine"
  fails   = { disable_password_authentication = false }
  passes  = { admin_password = "p" }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set" {
  when    = !isset(self.admin_ssh_key) && effective.disable_password_authentication && !isset(self.admin_password)
  message = "the scale set needs an `admin_ssh_key`, or `disable_password_authentication = false` and a password"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { name = "a" }
  passes  = { admin_ssh_key = { username = "a" } }
}

cloud-combination "azurerm_linux_virtual_machine.admin_ssh_key.username" "azurerm_linux_virtual_machine_scale_set.admin_ssh_key.username" {
  when    = value != resource.admin_username && isset(resource.admin_username)
  message = "Azure installs SSH keys only for the administrator, `${resource.admin_username}`"
  source  = "azurerm docs: r/linux_virtual_machine"
  fails   = { username = "deploy", resource = { admin_username = "ops" } }
  passes  = { username = "ops" }
}

cloud-combination "azurerm_windows_virtual_machine.hotpatching_enabled" {
  when    = isset(value) && self.patch_mode != "AutomaticByPlatform"
  message = "hotpatching needs `patch_mode = \"AutomaticByPlatform\"`"
  source  = "azurerm provider: the checks of azurerm_windows_virtual_machine"
  fails   = { hotpatching_enabled = true }
  passes  = { patch_mode = "AutomaticByPlatform" }
}

cloud-combination "azurerm_windows_virtual_machine.hotpatching_enabled" {
  when    = isset(value) && isset(self.source_image_id)
  message = "hotpatching cannot be used with `source_image_id`"
  source  = "azurerm provider: the checks of azurerm_windows_virtual_machine"
  fails   = { hotpatching_enabled = true, source_image_id = "id" }
  passes  = { source_image_id = null }
}

cloud-combination "azurerm_windows_virtual_machine.source_image_reference.sku" {
  when = (
    like(value, "2022-datacenter-azure-edition-{core,hotpatch}{,-smalldisk}")
    && resource.patch_mode != "AutomaticByPlatform"
  )
  message = "a hotpatch image needs `patch_mode = \"AutomaticByPlatform\"`"
  source  = "azurerm provider: the checks of azurerm_windows_virtual_machine"
  fails   = { sku = "2022-datacenter-azure-edition-core", resource = { patch_mode = "Manual" } }
  passes  = { resource = { patch_mode = "AutomaticByPlatform" } }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" "azurerm_orchestrated_virtual_machine_scale_set" {
  when    = isset(self.rolling_upgrade_policy) && effective.upgrade_mode == "Manual"
  message = "`rolling_upgrade_policy` cannot be used in Manual mode"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { rolling_upgrade_policy = { max_batch_instance_percent = 20 } }
  passes  = { upgrade_mode = "Rolling" }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.upgrade_mode" "azurerm_windows_virtual_machine_scale_set.upgrade_mode" "azurerm_orchestrated_virtual_machine_scale_set.upgrade_mode" {
  when    = value == "Rolling" && !isset(self.rolling_upgrade_policy)
  message = "Rolling mode needs `rolling_upgrade_policy`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { upgrade_mode = "Rolling" }
  passes  = { rolling_upgrade_policy = { max_batch_instance_percent = 20 } }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.zone_balance" "azurerm_windows_virtual_machine_scale_set.zone_balance" "azurerm_orchestrated_virtual_machine_scale_set.zone_balance" {
  when    = isset(value) && !isset(self.zones)
  message = "`zone_balance` needs `zones`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { zone_balance = true }
  passes  = { zones = ["1", "2"] }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.rolling_upgrade_policy.cross_zone_upgrades_enabled" "azurerm_windows_virtual_machine_scale_set.rolling_upgrade_policy.cross_zone_upgrades_enabled" "azurerm_orchestrated_virtual_machine_scale_set.rolling_upgrade_policy.cross_zone_upgrades_enabled" {
  when    = isset(value) && !isset(resource.zones)
  message = "upgrades across zones need `zones`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { cross_zone_upgrades_enabled = true }
  passes  = { resource = { zones = ["1", "2"] } }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.network_interface" "azurerm_windows_virtual_machine_scale_set.network_interface" "azurerm_orchestrated_virtual_machine_scale_set.network_interface" {
  when    = isset(self.auxiliary_mode) != isset(self.auxiliary_sku)
  message = "`auxiliary_mode` and `auxiliary_sku` go together"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { auxiliary_mode = "Floating" }
  passes  = { auxiliary_sku = "A1" }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.network_interface.ip_configuration" "azurerm_windows_virtual_machine_scale_set.network_interface.ip_configuration" "azurerm_orchestrated_virtual_machine_scale_set.network_interface.ip_configuration" {
  when    = self.version == "IPv6" && isset(self.primary)
  message = "the primary IP configuration must be IPv4"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { version = "IPv6", primary = true }
  passes  = { primary = false }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.extension" "azurerm_windows_virtual_machine_scale_set.extension" "azurerm_orchestrated_virtual_machine_scale_set.extension" {
  when    = isset(self.protected_settings_from_key_vault) && isset(self.protected_settings)
  message = "an extension takes protected settings directly or from a key vault, not both"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { protected_settings = "{}", protected_settings_from_key_vault = { secret_url = "u" } }
  passes  = { protected_settings = null }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
  when    = isset(self.automatic_os_upgrade_policy) && effective.upgrade_mode == "Manual"
  message = "`automatic_os_upgrade_policy` needs Automatic or Rolling mode"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { automatic_os_upgrade_policy = { disable_automatic_rollback = true } }
  passes  = { upgrade_mode = "Automatic" }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.capacity_reservation_group_id" "azurerm_windows_virtual_machine_scale_set.capacity_reservation_group_id" {
  when    = isset(value) && effective.single_placement_group
  message = "a capacity reservation needs `single_placement_group = false`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { capacity_reservation_group_id = "id" }
  passes  = { single_placement_group = false }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.extension_operations_enabled" "azurerm_windows_virtual_machine_scale_set.extension_operations_enabled" {
  when    = isset(value) && self.provision_vm_agent == false
  message = "extension operations need the VM agent"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { extension_operations_enabled = true, provision_vm_agent = false }
  passes  = { provision_vm_agent = true }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.rolling_upgrade_policy.maximum_surge_instances_enabled" "azurerm_windows_virtual_machine_scale_set.rolling_upgrade_policy.maximum_surge_instances_enabled" {
  when    = isset(value) && resource.overprovision
  message = "surge upgrades need `overprovision = false`"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { maximum_surge_instances_enabled = true }
  passes  = { resource = { overprovision = false } }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" {
  when    = length(self.network_interface) > 1 && !anytrue([for n in self.network_interface : isset(n.primary)])
  message = "one of several network interfaces must have `primary = true`"
  source  = "azurerm docs: r/linux_virtual_machine_scale_set"
  fails   = { network_interface = [{ name = "a" }, { name = "b" }] }
  passes  = { network_interface = [{ name = "a", primary = true }, { name = "b" }] }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.data_disk.storage_account_type" "azurerm_windows_virtual_machine_scale_set.data_disk.storage_account_type" {
  when = (
    value == "UltraSSD_LRS"
    && !anytrue([for c in resource.additional_capabilities : isset(c.ultra_ssd_enabled)])
  )
  message = "an Ultra disk needs `ultra_ssd_enabled` in `additional_capabilities`"
  source  = "azurerm docs: r/linux_virtual_machine_scale_set"
  fails   = { storage_account_type = "UltraSSD_LRS" }
  passes  = { resource = { additional_capabilities = { ultra_ssd_enabled = true } } }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.data_disk.ultra_ssd_disk_iops_read_write" "azurerm_windows_virtual_machine_scale_set.data_disk.ultra_ssd_disk_iops_read_write" {
  when    = isset(value) && !among(self.storage_account_type, ["UltraSSD_LRS", "PremiumV2_LRS"])
  message = "`ultra_ssd_disk_iops_read_write` is only for Ultra and Premium v2 disks"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { ultra_ssd_disk_iops_read_write = 200, storage_account_type = "Premium_LRS" }
  passes  = { storage_account_type = "PremiumV2_LRS" }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.data_disk.ultra_ssd_disk_mbps_read_write" "azurerm_windows_virtual_machine_scale_set.data_disk.ultra_ssd_disk_mbps_read_write" {
  when    = isset(value) && !among(self.storage_account_type, ["UltraSSD_LRS", "PremiumV2_LRS"])
  message = "`ultra_ssd_disk_mbps_read_write` is only for Ultra and Premium v2 disks"
  source  = "azurerm provider: the checks of azurerm_linux_virtual_machine_scale_set"
  fails   = { ultra_ssd_disk_mbps_read_write = 200, storage_account_type = "Premium_LRS" }
  passes  = { storage_account_type = "PremiumV2_LRS" }
}

cloud-combination "azurerm_orchestrated_virtual_machine_scale_set" {
  when = (
    (isset(self.sku_profile) && self.sku_name != "Mix")
    || (self.sku_name == "Mix" && !isset(self.sku_profile))
  )
  message = "`sku_profile` and `sku_name = \"Mix\"` go together"
  source  = "azurerm provider: the checks of azurerm_orchestrated_virtual_machine_scale_set"
  fails   = { sku_name = "Mix" }
  passes  = { sku_name = "Standard_D2s_v5" }
}

cloud-combination "azurerm_orchestrated_virtual_machine_scale_set" {
  when    = isset(self.priority_mix) && effective.priority != "Spot"
  message = "`priority_mix` is only for Spot scale sets"
  source  = "azurerm provider: the checks of azurerm_orchestrated_virtual_machine_scale_set"
  fails   = { priority_mix = { base_regular_count = 1 } }
  passes  = { priority = "Spot" }
}

cloud-combination "azurerm_orchestrated_virtual_machine_scale_set.os_profile.linux_configuration" "azurerm_orchestrated_virtual_machine_scale_set.os_profile.windows_configuration" {
  when = (
    self.provision_vm_agent == false
    && among([self.patch_mode, self.patch_assessment_mode], "AutomaticByPlatform")
  )
  message = "patching by the platform needs the VM agent"
  source  = "azurerm provider: the checks of azurerm_orchestrated_virtual_machine_scale_set"
  fails   = { provision_vm_agent = false, patch_mode = "AutomaticByPlatform" }
  passes  = { provision_vm_agent = true }
}

cloud-combination "azurerm_virtual_machine" {
  when    = isset(self.os_profile) && !isset(self.os_profile_linux_config) && !isset(self.os_profile_windows_config)
  message = "`os_profile` needs `os_profile_linux_config` or `os_profile_windows_config`"
  source  = "azurerm provider: the checks of azurerm_virtual_machine"
  fails   = { os_profile = { computer_name = "a" } }
  passes  = { os_profile_linux_config = { disable_password_authentication = true } }
}

cloud-combination "azurerm_virtual_machine.storage_os_disk" "azurerm_virtual_machine.storage_data_disk" {
  when    = isset(self.vhd_uri) && (isset(self.managed_disk_id) || isset(self.managed_disk_type))
  message = "a disk is either a VHD or a managed disk"
  source  = "azurerm provider: the checks of azurerm_virtual_machine"
  fails   = { vhd_uri = "u", managed_disk_type = "Standard_LRS" }
  passes  = { vhd_uri = null }
}

cloud-combination "azurerm_virtual_machine.storage_os_disk" "azurerm_virtual_machine.storage_data_disk" {
  when    = among(self.create_option, "Attach") && !isset(self.vhd_uri) && !isset(self.managed_disk_id)
  message = "attaching a disk needs `managed_disk_id` or `vhd_uri`"
  source  = "azurerm provider: the checks of azurerm_virtual_machine"
  fails   = { create_option = "Attach" }
  passes  = { managed_disk_id = "id" }
}

cloud-combination "azurerm_virtual_machine.storage_image_reference" {
  when    = isset(self.id) && isset(self.publisher)
  message = "an image is named by `id` or by `publisher`, not both"
  source  = "azurerm provider: the checks of azurerm_virtual_machine"
  fails   = { id = "id", publisher = "Canonical" }
  passes  = { id = null }
}

cloud-value "azurerm_virtual_machine.os_profile_linux_config.ssh_keys.path" {
  when    = !like(value, "/home/*/.ssh/authorized_keys") && value == lower(value)
  message = "Azure writes SSH keys only to /home/USER/.ssh/authorized_keys"
  source  = "azurerm docs: r/virtual_machine"
  fails   = "/root/.ssh/id_rsa.pub"
  passes  = "/home/ops/.ssh/authorized_keys"
}

cloud-value "azurerm_virtual_machine.os_profile.admin_password" {
  when = (
    isset(value)
    && (length(value) < 6 || length([for class in ["[a-z]", "[A-Z]", "[0-9]", "[^a-zA-Z0-9]"] : class if matches(value, class)]) < 3)
    && !isset(resource.os_profile_linux_config[0].disable_password_authentication)
  )
  message = "the password needs at least 6 characters, and three of: lower case, upper case, digits, others"
  source  = "azurerm docs: r/virtual_machine"
  fails   = { admin_password = "password", resource = { os_profile_linux_config = { disable_password_authentication = false } } }
  passes  = { admin_password = "Tr0ub4dor&3" }
}

cloud-value "azurerm_managed_disk.name" {
  when    = longer(value, 80) || matches(value, "[ /\\\\:*?]")
  message = "a disk's name has at most 80 characters, without spaces or any of `/\\:*?`"
  source  = "Azure docs: Naming rules and restrictions for Azure resources"
  fails   = "data disk"
  passes  = "data-disk"
}

cloud-combination "azurerm_managed_disk.disk_iops_read_write" {
  when    = isset(value) && !among(self.storage_account_type, ["UltraSSD_LRS", "PremiumV2_LRS"])
  message = "`disk_iops_read_write` is only for Ultra and Premium v2 disks"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { disk_iops_read_write = 512, storage_account_type = "Premium_LRS" }
  passes  = { storage_account_type = "PremiumV2_LRS" }
}

cloud-combination "azurerm_managed_disk.disk_mbps_read_write" {
  when    = isset(value) && !among(self.storage_account_type, ["UltraSSD_LRS", "PremiumV2_LRS"])
  message = "`disk_mbps_read_write` is only for Ultra and Premium v2 disks"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { disk_mbps_read_write = 512, storage_account_type = "Premium_LRS" }
  passes  = { storage_account_type = "PremiumV2_LRS" }
}

cloud-combination "azurerm_managed_disk.disk_iops_read_only" {
  when    = isset(value) && !among(self.storage_account_type, ["UltraSSD_LRS", "PremiumV2_LRS"])
  message = "`disk_iops_read_only` is only for Ultra and Premium v2 disks"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { disk_iops_read_only = 512, storage_account_type = "Premium_LRS" }
  passes  = { storage_account_type = "PremiumV2_LRS" }
}

cloud-combination "azurerm_managed_disk.disk_mbps_read_only" {
  when    = isset(value) && !among(self.storage_account_type, ["UltraSSD_LRS", "PremiumV2_LRS"])
  message = "`disk_mbps_read_only` is only for Ultra and Premium v2 disks"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { disk_mbps_read_only = 512, storage_account_type = "Premium_LRS" }
  passes  = { storage_account_type = "PremiumV2_LRS" }
}

cloud-combination "azurerm_managed_disk.logical_sector_size" {
  when    = isset(value) && !among(self.storage_account_type, ["UltraSSD_LRS", "PremiumV2_LRS"])
  message = "`logical_sector_size` is only for Ultra and Premium v2 disks"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { logical_sector_size = 512, storage_account_type = "Premium_LRS" }
  passes  = { storage_account_type = "PremiumV2_LRS" }
}

cloud-combination "azurerm_managed_disk.disk_iops_read_only" "azurerm_managed_disk.disk_mbps_read_only" {
  when    = isset(value) && self.max_shares == null
  message = "limits on reading are only for shared disks, which set `max_shares`"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = 500
  passes  = { max_shares = 2 }
}

cloud-combination "azurerm_managed_disk.create_option" {
  when    = value == "Import" && !isset(self.source_uri)
  message = "`create_option = \"Import\"` needs `source_uri`"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { create_option = "Import" }
  passes  = { create_option = "Empty" }
}

cloud-combination "azurerm_managed_disk.create_option" {
  when    = value == "Import" && !isset(self.storage_account_id)
  message = "`create_option = \"Import\"` needs `storage_account_id`"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { create_option = "Import" }
  passes  = { create_option = "Empty" }
}

cloud-combination "azurerm_managed_disk.create_option" {
  when    = value == "Copy" && !isset(self.source_resource_id)
  message = "`create_option = \"Copy\"` needs `source_resource_id`"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { create_option = "Copy" }
  passes  = { create_option = "Empty" }
}

cloud-combination "azurerm_managed_disk.create_option" {
  when    = value == "Restore" && !isset(self.source_resource_id)
  message = "`create_option = \"Restore\"` needs `source_resource_id`"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { create_option = "Restore" }
  passes  = { create_option = "Empty" }
}

cloud-combination "azurerm_managed_disk.create_option" {
  when    = value == "Upload" && !isset(self.upload_size_bytes)
  message = "`create_option = \"Upload\"` needs `upload_size_bytes`"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { create_option = "Upload" }
  passes  = { create_option = "Empty" }
}

cloud-combination "azurerm_managed_disk.create_option" {
  when    = value == "FromImage" && !isset(self.image_reference_id) && !isset(self.gallery_image_reference_id)
  message = "a disk from an image needs `image_reference_id` or `gallery_image_reference_id`"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { create_option = "FromImage" }
  passes  = { image_reference_id = "id" }
}

cloud-combination "azurerm_managed_disk.create_option" {
  when    = value == "Empty" && !isset(self.disk_size_gb)
  message = "an empty disk needs `disk_size_gb`"
  source  = "azurerm docs: r/managed_disk"
  fails   = { create_option = "Empty" }
  passes  = { disk_size_gb = 32 }
}

cloud-combination "azurerm_managed_disk.disk_access_id" {
  when    = isset(value) && self.network_access_policy != "AllowPrivate"
  message = "`disk_access_id` needs `network_access_policy = \"AllowPrivate\"`"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { disk_access_id = "id" }
  passes  = { network_access_policy = "AllowPrivate" }
}

cloud-combination "azurerm_managed_disk.tier" {
  when    = isset(value) && !like(self.storage_account_type, "Premium_?RS")
  message = "`tier` is only for Premium_LRS and Premium_ZRS disks"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { tier = "P10", storage_account_type = "Standard_LRS" }
  passes  = { storage_account_type = "Premium_LRS" }
}

cloud-combination "azurerm_managed_disk.on_demand_bursting_enabled" {
  when    = isset(value) && !like(self.storage_account_type, "Premium_?RS")
  message = "`on_demand_bursting_enabled` is only for Premium_LRS and Premium_ZRS disks"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { on_demand_bursting_enabled = true, storage_account_type = "Standard_LRS" }
  passes  = { storage_account_type = "Premium_LRS" }
}

cloud-combination "azurerm_managed_disk.on_demand_bursting_enabled" {
  when    = isset(value) && between(self.disk_size_gb, 1, 512)
  message = "on-demand bursting needs a disk larger than 512 GB"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { on_demand_bursting_enabled = true, disk_size_gb = 512 }
  passes  = { disk_size_gb = 1024 }
}

cloud-combination "azurerm_managed_disk.trusted_launch_enabled" {
  when    = isset(value) && !among(self.create_option, ["FromImage", "Import", "ImportSecure"])
  message = "`trusted_launch_enabled` needs a disk that is imported or made from an image"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { trusted_launch_enabled = true, create_option = "Empty" }
  passes  = { create_option = "FromImage" }
}

cloud-combination "azurerm_managed_disk.security_type" {
  when    = isset(value) && !among(self.create_option, ["FromImage", "Import", "ImportSecure"])
  message = "`security_type` needs a disk that is imported or made from an image"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { security_type = "ConfidentialVM_DiskEncryptedWithPlatformKey", create_option = "Empty" }
  passes  = { create_option = "FromImage" }
}

cloud-combination "azurerm_managed_disk.security_type" {
  when    = isset(value) && isset(self.trusted_launch_enabled)
  message = "`security_type` cannot be used with trusted launch"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { security_type = "ConfidentialVM_DiskEncryptedWithPlatformKey", trusted_launch_enabled = true }
  passes  = { trusted_launch_enabled = false }
}

cloud-combination "azurerm_managed_disk.security_type" {
  when    = value == "ConfidentialVM_DiskEncryptedWithCustomerKey" && !isset(self.secure_vm_disk_encryption_set_id)
  message = "a customer's key needs `secure_vm_disk_encryption_set_id`"
  source  = "azurerm provider: the checks of azurerm_managed_disk"
  fails   = { security_type = "ConfidentialVM_DiskEncryptedWithCustomerKey" }
  passes  = { secure_vm_disk_encryption_set_id = "id" }
}

cloud-combination "azurerm_shared_image.max_recommended_vcpu_count" {
  when    = isset(value) && value < self.min_recommended_vcpu_count
  message = "the maximum is below `min_recommended_vcpu_count`"
  source  = "azurerm provider: the checks of azurerm_shared_image"
  fails   = { max_recommended_vcpu_count = 2, min_recommended_vcpu_count = 4 }
  passes  = { min_recommended_vcpu_count = 1 }
}

cloud-combination "azurerm_shared_image.max_recommended_memory_in_gb" {
  when    = isset(value) && value < self.min_recommended_memory_in_gb
  message = "the maximum is below `min_recommended_memory_in_gb`"
  source  = "azurerm provider: the checks of azurerm_shared_image"
  fails   = { max_recommended_memory_in_gb = 2, min_recommended_memory_in_gb = 4 }
  passes  = { min_recommended_memory_in_gb = 1 }
}

cloud-combination "azurerm_linux_virtual_machine.os_disk.storage_account_type" "azurerm_windows_virtual_machine.os_disk.storage_account_type" {
  when = (
    like(value, "Premium*")
    && matches(resource.size, "^Standard_(A[0-9]+m?(_v2)?|[DE][0-9]+[ad]*(_v[2-5])?|F[0-9]+)$")
  )
  message = "${resource.size} cannot use Premium disks"
  help    = "Choose the size with an `s`, such as Standard_D2s_v5."
  source  = "Azure/azure-xplat-cli#3008; Azure docs: virtual machine sizes"
  fails   = { storage_account_type = "Premium_LRS", resource = { size = "Standard_D2_v3" } }
  passes  = { resource = { size = "Standard_D2s_v3" } }
}

cloud-reference "azurerm_linux_virtual_machine.network_interface_ids[*]" "azurerm_windows_virtual_machine.network_interface_ids[*]" {
  when = (
    matches(self.size, "^Standard_B[12](ls|s|ms)$")
    && isset(target(value, "azurerm_network_interface").accelerated_networking_enabled)
  )
  message = "${self.size} has no accelerated networking"
  source  = "Azure error VMSizeIsNotPermittedToEnableAcceleratedNetworking, in hashicorp/terraform-provider-azurerm#1383"
  fails   = { network_interface_ids = [azurerm_network_interface.a.id], size = "Standard_B2s", azurerm_network_interface = { accelerated_networking_enabled = true } }
  passes  = { size = "Standard_D2s_v5" }
}

cloud-combination "azurerm_linux_virtual_machine_scale_set.os_disk.storage_account_type" "azurerm_linux_virtual_machine_scale_set.data_disk.storage_account_type" "azurerm_windows_virtual_machine_scale_set.os_disk.storage_account_type" "azurerm_windows_virtual_machine_scale_set.data_disk.storage_account_type" {
  when = (
    like(value, "Premium_?RS")
    && matches(resource.sku, "^Standard_(A[0-9]+m?(_v2)?|[DE][0-9]+[ad]*(_v[2-5])?|F[0-9]+)$")
  )
  message = "${resource.sku} cannot use Premium disks"
  help    = "Choose the size with an `s`, such as Standard_D2s_v5."
  source  = "Azure/azure-xplat-cli#3008; Azure docs: virtual machine sizes"
  fails   = { storage_account_type = "Premium_LRS", resource = { sku = "Standard_D2_v3" } }
  passes  = { resource = { sku = "Standard_D2s_v3" } }
}

cloud-combination "azurerm_virtual_machine.storage_os_disk" {
  when = (
    among(self.create_option, "FromImage")
    && !isset(resource.os_profile)
    && isset(resource.storage_image_reference[0].publisher)
  )
  message = "a machine made from an image needs `os_profile`"
  source  = "azurerm docs: r/virtual_machine"
  fails   = { create_option = "FromImage", resource = { storage_image_reference = { publisher = "Canonical" } } }
  passes  = { create_option = "Attach" }
}

cloud-combination "azurerm_shared_image_gallery.sharing" {
  when    = self.permission == "Community" && !isset(self.community_gallery)
  message = "sharing with the community needs `community_gallery`"
  source  = "azurerm provider: the checks of azurerm_shared_image_gallery"
  fails   = { permission = "Community" }
  passes  = { permission = "Private" }
}

cloud-combination "azurerm_maintenance_configuration.scope" {
  when = (
    value == "InGuestPatch"
    && !(isset(self.window) && isset(self.install_patches) && isset(self.in_guest_user_patch_mode))
  )
  message = "InGuestPatch needs `window`, `install_patches` and `in_guest_user_patch_mode`"
  source  = "azurerm provider: the checks of azurerm_maintenance_configuration"
  fails   = { scope = "InGuestPatch" }
  passes  = { scope = "Host" }
}
