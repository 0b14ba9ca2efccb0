# Resources that own the whole of something, named by their `key` arguments, and those that add to it.
# With `is_account_wide`, a key that is left out means the provider's account or project.
# What one adds as its `entries` does no harm if the owner's `entries` list it.
# Google's `_iam_policy`, `_iam_binding` and `_iam_member` types follow one pattern and are not listed.

owns "aws_iam_policy_attachment" {
  key    = ["policy_arn"]
  what   = "every attachment of the policy"
  source = "aws docs: r/iam_policy_attachment"
}

adds "aws_iam_role_policy_attachment" "aws_iam_user_policy_attachment" "aws_iam_group_policy_attachment" {
  key    = ["policy_arn"]
  owner  = "aws_iam_policy_attachment"
  source = "aws docs: r/iam_policy_attachment"
}

owns "aws_iam_group_membership" {
  key    = ["group"]
  what   = "the group's members"
  source = "aws docs: r/iam_group_membership"
}

owns "aws_iam_role_policy_attachments_exclusive" {
  key     = ["role_name"]
  entries = "policy_arns"
  what    = "the role's managed policies"
  source  = "aws docs: r/iam_role_policy_attachments_exclusive"
}

adds "aws_iam_role_policy_attachment" {
  key     = ["role"]
  entries = "policy_arn"
  owner   = "aws_iam_role_policy_attachments_exclusive"
  source  = "aws docs: r/iam_role_policy_attachments_exclusive"
}

owns "aws_iam_role_policies_exclusive" {
  key     = ["role_name"]
  entries = "policy_names"
  what    = "the role's inline policies"
  source  = "aws docs: r/iam_role_policies_exclusive"
}

adds "aws_iam_role_policy" {
  key     = ["role"]
  entries = "name"
  owner   = "aws_iam_role_policies_exclusive"
  source  = "aws docs: r/iam_role_policies_exclusive"
}

owns "aws_iam_user_policy_attachments_exclusive" {
  key     = ["user_name"]
  entries = "policy_arns"
  what    = "the user's managed policies"
  source  = "aws docs: r/iam_user_policy_attachments_exclusive"
}

adds "aws_iam_user_policy_attachment" {
  key     = ["user"]
  entries = "policy_arn"
  owner   = "aws_iam_user_policy_attachments_exclusive"
  source  = "aws docs: r/iam_user_policy_attachments_exclusive"
}

owns "aws_iam_user_policies_exclusive" {
  key     = ["user_name"]
  entries = "policy_names"
  what    = "the user's inline policies"
  source  = "aws docs: r/iam_user_policies_exclusive"
}

adds "aws_iam_user_policy" {
  key     = ["user"]
  entries = "name"
  owner   = "aws_iam_user_policies_exclusive"
  source  = "aws docs: r/iam_user_policies_exclusive"
}

owns "aws_iam_group_policy_attachments_exclusive" {
  key     = ["group_name"]
  entries = "policy_arns"
  what    = "the group's managed policies"
  source  = "aws docs: r/iam_group_policy_attachments_exclusive"
}

adds "aws_iam_group_policy_attachment" {
  key     = ["group"]
  entries = "policy_arn"
  owner   = "aws_iam_group_policy_attachments_exclusive"
  source  = "aws docs: r/iam_group_policy_attachments_exclusive"
}

owns "aws_iam_group_policies_exclusive" {
  key     = ["group_name"]
  entries = "policy_names"
  what    = "the group's inline policies"
  source  = "aws docs: r/iam_group_policies_exclusive"
}

adds "aws_iam_group_policy" {
  key     = ["group"]
  entries = "name"
  owner   = "aws_iam_group_policies_exclusive"
  source  = "aws docs: r/iam_group_policies_exclusive"
}

owns "aws_ssoadmin_managed_policy_attachments_exclusive" "aws_ssoadmin_customer_managed_policy_attachments_exclusive" "aws_ssoadmin_permission_set_inline_policy" "aws_ssoadmin_permissions_boundary_attachment" {
  key    = ["permission_set_arn"]
  what   = "the permission set's policies"
  source = "aws docs: r/ssoadmin_managed_policy_attachments_exclusive"
}

adds "aws_ssoadmin_managed_policy_attachment" {
  key    = ["permission_set_arn"]
  owner  = "aws_ssoadmin_managed_policy_attachments_exclusive"
  source = "aws docs: r/ssoadmin_managed_policy_attachments_exclusive"
}

adds "aws_ssoadmin_customer_managed_policy_attachment" {
  key    = ["permission_set_arn"]
  owner  = "aws_ssoadmin_customer_managed_policy_attachments_exclusive"
  source = "aws docs: r/ssoadmin_customer_managed_policy_attachments_exclusive"
}

owns "aws_ram_resource_share_associations_exclusive" {
  key    = ["resource_share_arn"]
  what   = "the share's associations"
  source = "aws docs: r/ram_resource_share_associations_exclusive"
}

adds "aws_ram_principal_association" "aws_ram_resource_association" {
  key    = ["resource_share_arn"]
  owner  = "aws_ram_resource_share_associations_exclusive"
  source = "aws docs: r/ram_resource_share_associations_exclusive"
}

owns "aws_s3_bucket_lifecycle_configuration" "aws_s3_bucket_notification" "aws_s3_bucket_policy" "aws_s3_bucket_cors_configuration" "aws_s3_bucket_replication_configuration" "aws_s3_bucket_website_configuration" "aws_s3_bucket_acl" "aws_s3_bucket_logging" "aws_s3_bucket_server_side_encryption_configuration" {
  key    = ["bucket"]
  what   = "this setting of the bucket"
  source = "aws docs: r/s3_bucket_lifecycle_configuration, r/s3_bucket_notification; the bucket is the import id of each"
}

owns "aws_sqs_queue_policy" {
  key    = ["queue_url"]
  what   = "the queue's policy"
  source = "aws docs: r/sqs_queue_policy"
}

owns "aws_sns_topic_policy" {
  key    = ["arn"]
  what   = "the topic's policy"
  source = "aws docs: r/sns_topic_policy"
}

owns "aws_kms_key_policy" {
  key    = ["key_id"]
  what   = "the key's policy"
  source = "aws docs: r/kms_key_policy"
}

owns "aws_secretsmanager_secret_policy" {
  key    = ["secret_arn"]
  what   = "the secret's policy"
  source = "aws docs: r/secretsmanager_secret_policy"
}

owns "aws_ecr_repository_policy" "aws_ecr_lifecycle_policy" {
  key    = ["repository"]
  what   = "this policy of the repository"
  source = "aws docs: r/ecr_repository_policy"
}

owns "aws_s3_account_public_access_block" {
  key             = ["account_id"]
  what            = "this setting of the account"
  is_account_wide = true
  source          = "aws docs: r/s3_account_public_access_block"
}

owns "aws_ecr_registry_policy" "aws_iam_account_password_policy" "aws_iam_account_alias" {
  what            = "this setting of the account"
  is_account_wide = true
  source          = "aws docs: r/ecr_registry_policy, r/iam_account_password_policy, r/iam_account_alias"
}

owns "aws_cloudwatch_event_bus_policy" {
  key             = ["event_bus_name"]
  what            = "the bus's policy"
  is_account_wide = true
  source          = "aws docs: r/cloudwatch_event_permission"
}

adds "aws_cloudwatch_event_permission" {
  key             = ["event_bus_name"]
  owner           = "aws_cloudwatch_event_bus_policy"
  is_account_wide = true
  source          = "aws docs: r/cloudwatch_event_permission"
}

owns "aws_msk_scram_secret_association" {
  key     = ["cluster_arn"]
  entries = "secret_arn_list"
  what    = "the cluster's secrets"
  source  = "aws docs: r/msk_scram_secret_association"
}

adds "aws_msk_single_scram_secret_association" {
  key     = ["cluster_arn"]
  entries = "secret_arn"
  owner   = "aws_msk_scram_secret_association"
  source  = "aws docs: r/msk_scram_secret_association"
}

owns "azurerm_storage_management_policy" "azurerm_storage_account_network_rules" {
  key    = ["storage_account_id"]
  what   = "this setting of the storage account"
  source = "azurerm docs: r/storage_account_network_rules, the import id of r/storage_management_policy"
}

owns "azurerm_virtual_network_dns_servers" {
  key    = ["virtual_network_id"]
  what   = "the network's DNS servers"
  source = "azurerm docs: r/virtual_network_dns_servers"
}

owns "google_storage_bucket_acl" "google_storage_default_object_acl" {
  key    = ["bucket"]
  what   = "the bucket's access list"
  source = "google docs: r/storage_bucket_acl"
}

adds "google_storage_bucket_access_control" {
  key    = ["bucket"]
  owner  = "google_storage_bucket_acl"
  source = "google docs: r/storage_bucket_acl"
}

owns "google_compute_network_endpoints" {
  key    = ["network_endpoint_group", "zone", "project"]
  what   = "the group's endpoints"
  source = "google docs: r/compute_network_endpoints"
}

adds "google_compute_network_endpoint" {
  key    = ["network_endpoint_group", "zone", "project"]
  owner  = "google_compute_network_endpoints"
  source = "google docs: r/compute_network_endpoints"
}

owns "google_project_usage_export_bucket" {
  key             = ["project"]
  what            = "the project's usage export"
  is_account_wide = true
  source          = "google docs: r/project_usage_export_bucket"
}

owns "google_compute_project_metadata" {
  key             = ["project"]
  what            = "all of the project's metadata"
  is_account_wide = true
  source          = "google docs: r/compute_project_metadata"
}

adds "google_compute_project_metadata_item" {
  key             = ["project"]
  owner           = "google_compute_project_metadata"
  is_account_wide = true
  source          = "google docs: r/compute_project_metadata"
}

owns "google_access_context_manager_access_levels" "google_access_context_manager_service_perimeters" {
  key    = ["parent"]
  what   = "all of these under the access policy"
  source = "google docs: r/access_context_manager_access_levels"
}

adds "google_access_context_manager_access_level" {
  key    = ["parent"]
  owner  = "google_access_context_manager_access_levels"
  source = "google docs: r/access_context_manager_access_levels"
}

adds "google_access_context_manager_service_perimeter" {
  key    = ["parent"]
  owner  = "google_access_context_manager_service_perimeters"
  source = "google docs: r/access_context_manager_service_perimeters"
}
