# Resources whose destruction loses something that the configuration cannot make again.

holds_data "aws_s3_bucket" "aws_s3_directory_bucket" "aws_ebs_volume" "aws_efs_file_system" "aws_fsx_lustre_file_system" "aws_fsx_windows_file_system" "aws_fsx_ontap_file_system" "aws_fsx_ontap_volume" "aws_fsx_openzfs_file_system" "aws_glacier_vault" "aws_backup_vault" {
  source = "aws docs: the page of each resource (storage)"
}

holds_data "aws_db_instance" "aws_rds_cluster" "aws_docdb_cluster" "aws_neptune_cluster" "aws_redshift_cluster" "aws_redshiftserverless_namespace" "aws_dynamodb_table" "aws_timestreamwrite_table" "aws_keyspaces_table" "aws_elasticache_cluster" "aws_elasticache_replication_group" "aws_memorydb_cluster" "aws_opensearch_domain" "aws_elasticsearch_domain" {
  source = "aws docs: the page of each resource (databases)"
}

holds_data "aws_sqs_queue" "aws_kinesis_stream" "aws_msk_cluster" "aws_mq_broker" "aws_cloudwatch_log_group" {
  source = "aws docs: the page of each resource (messages and logs)"
}

holds_data "aws_instance" "aws_eks_cluster" "aws_emr_cluster" "aws_workspaces_workspace" {
  source = "aws docs: the page of each resource (machines and clusters)"
}

holds_data "aws_ecr_repository" "aws_codecommit_repository" "aws_codeartifact_repository" "aws_kms_key" "aws_secretsmanager_secret" "aws_cognito_user_pool" "aws_directory_service_directory" "aws_organizations_account" "aws_route53_zone" {
  source = "aws docs: the page of each resource (code, keys and accounts)"
}

holds_data "azurerm_resource_group" "azurerm_storage_account" "azurerm_storage_container" "azurerm_storage_share" "azurerm_storage_queue" "azurerm_storage_table" "azurerm_storage_data_lake_gen2_filesystem" "azurerm_managed_disk" "azurerm_netapp_volume" "azurerm_recovery_services_vault" "azurerm_data_protection_backup_vault" {
  source = "azurerm docs: the page of each resource (storage)"
}

holds_data "azurerm_mssql_server" "azurerm_mssql_database" "azurerm_mssql_managed_instance" "azurerm_sql_server" "azurerm_sql_database" "azurerm_postgresql_server" "azurerm_postgresql_database" "azurerm_postgresql_flexible_server" "azurerm_postgresql_flexible_server_database" "azurerm_mysql_server" "azurerm_mysql_database" "azurerm_mysql_flexible_server" "azurerm_mysql_flexible_database" "azurerm_mariadb_server" "azurerm_cosmosdb_account" "azurerm_cosmosdb_sql_database" "azurerm_cosmosdb_sql_container" "azurerm_cosmosdb_mongo_database" "azurerm_cosmosdb_mongo_collection" "azurerm_redis_cache" "azurerm_kusto_cluster" "azurerm_kusto_database" "azurerm_synapse_workspace" "azurerm_synapse_sql_pool" "azurerm_search_service" {
  source = "azurerm docs: the page of each resource (databases)"
}

holds_data "azurerm_eventhub" "azurerm_eventhub_namespace" "azurerm_servicebus_namespace" "azurerm_servicebus_queue" "azurerm_servicebus_topic" "azurerm_log_analytics_workspace" "azurerm_application_insights" {
  source = "azurerm docs: the page of each resource (messages and logs)"
}

holds_data "azurerm_virtual_machine" "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" "azurerm_kubernetes_cluster" "azurerm_databricks_workspace" "azurerm_hdinsight_kafka_cluster" "azurerm_hdinsight_hadoop_cluster" "azurerm_hdinsight_hbase_cluster" "azurerm_hdinsight_spark_cluster" "azurerm_hdinsight_interactive_query_cluster" {
  source = "azurerm docs: the page of each resource (machines and clusters)"
}

holds_data "azurerm_container_registry" "azurerm_key_vault" "azurerm_key_vault_key" {
  source = "azurerm docs: the page of each resource (code and keys)"
}

holds_data "google_project" "google_storage_bucket" "google_compute_disk" "google_compute_region_disk" "google_filestore_instance" {
  source = "google docs: the page of each resource (storage)"
}

holds_data "google_sql_database_instance" "google_sql_database" "google_alloydb_cluster" "google_spanner_instance" "google_spanner_database" "google_bigtable_instance" "google_bigtable_table" "google_bigquery_dataset" "google_bigquery_table" "google_firestore_database" "google_redis_instance" "google_redis_cluster" {
  source = "google docs: the page of each resource (databases)"
}

holds_data "google_pubsub_topic" "google_pubsub_subscription" "google_logging_project_bucket_config" {
  source = "google docs: the page of each resource (messages and logs)"
}

holds_data "google_compute_instance" "google_container_cluster" "google_dataproc_cluster" "google_composer_environment" {
  source = "google docs: the page of each resource (machines and clusters)"
}

holds_data "google_artifact_registry_repository" "google_sourcerepo_repository" "google_kms_crypto_key" "google_secret_manager_secret" {
  source = "google docs: the page of each resource (code and keys)"
}

holds_data "kubernetes_namespace" "kubernetes_namespace_v1" "kubernetes_persistent_volume_claim" "kubernetes_persistent_volume_claim_v1" {
  source = "kubernetes docs: the page of each resource"
}
