# Attributes that hold a key which is meant to be rotated. A label is a type, or a provider for all its types.

keys "azurerm" {
  prefixes = ["primary_", "secondary_", "default_primary_", "default_secondary_"]
  suffixes = ["_key", "_connection_string"]
  source   = "azurerm docs: r/storage_account, r/cosmosdb_account, r/servicebus_namespace, r/log_analytics_workspace"
}

keys "azurerm_container_registry" {
  attributes = ["admin_password"]
  source     = "azurerm docs: r/container_registry"
}

keys "azurerm_key_vault_secret" "azuread_application_password" "azuread_service_principal_password" {
  attributes = ["value"]
  source     = "azurerm docs: d/key_vault_secret; azuread docs: r/application_password"
}

keys "aws_iam_access_key" "aws_secretsmanager_secret_version" {
  attributes = ["secret", "ses_smtp_password_v4", "secret_string"]
  source     = "aws docs: r/iam_access_key, d/secretsmanager_secret_version"
}

keys "google_service_account_key" "google_storage_hmac_key" "google_secret_manager_secret_version" {
  attributes = ["private_key", "secret", "secret_data"]
  source     = "google docs: r/google_service_account_key, r/storage_hmac_key, d/secret_manager_secret_version"
}
