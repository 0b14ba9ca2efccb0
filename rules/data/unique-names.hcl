# Names that must be unique among the resources of one type, or `family`, with the same `within`
# arguments. Other azurerm types need no row: their `name` and parent ids make up their id.
#
# `unless` is a switch that allows a repeat. `only` is an argument beside the name and the value it
# must have. With `is_adopted`, the cloud accepts a repeat and both resources then manage one object.

unique "aws_iam_role" "aws_iam_user" "aws_iam_group" "aws_iam_instance_profile" "aws_iam_policy" "aws_iam_server_certificate" {
  argument = "name"
  source   = "aws docs: the import id of each resource"
}

unique "aws_iam_role_policy" {
  argument   = "name"
  within     = ["role"]
  is_adopted = true
  source     = "aws docs: the import id of each resource"
}

unique "aws_iam_user_policy" {
  argument   = "name"
  within     = ["user"]
  is_adopted = true
  source     = "aws docs: the import id of each resource"
}

unique "aws_iam_group_policy" {
  argument   = "name"
  within     = ["group"]
  is_adopted = true
  source     = "aws docs: the import id of each resource"
}

unique "aws_s3_bucket" {
  argument = "bucket"
  source   = "aws docs: the import id of each resource"
}

unique "aws_security_group" {
  argument = "name"
  within   = ["vpc_id"]
  source   = "aws docs: r/security_group"
}

unique "aws_lb" "aws_alb" {
  argument = "name"
  family   = "aws_lb"
  source   = "aws docs: r/lb"
}

unique "aws_lb_target_group" "aws_alb_target_group" {
  argument = "name"
  family   = "aws_lb_target_group"
  source   = "aws docs: r/lb_target_group"
}

unique "aws_elb" "aws_launch_configuration" "aws_launch_template" "aws_autoscaling_group" "aws_placement_group" "aws_db_subnet_group" "aws_db_parameter_group" "aws_db_option_group" "aws_rds_cluster_parameter_group" "aws_elasticache_subnet_group" "aws_elasticache_parameter_group" "aws_dynamodb_table" "aws_kinesis_stream" "aws_kinesis_firehose_delivery_stream" "aws_cloudwatch_log_group" "aws_ecr_repository" "aws_eks_cluster" "aws_kms_alias" "aws_secretsmanager_secret" "aws_ssm_document" "aws_sfn_state_machine" "aws_codebuild_project" "aws_codepipeline" "aws_glue_job" "aws_backup_vault" "aws_athena_workgroup" "aws_cloudwatch_event_bus" "aws_cloudtrail" "aws_db_proxy" "aws_cloudfront_function" "aws_cloudfront_cache_policy" "aws_cloudfront_origin_access_control" "aws_cloudfront_response_headers_policy" "aws_redshift_subnet_group" "aws_redshift_parameter_group" "aws_docdb_subnet_group" "aws_docdb_cluster_parameter_group" "aws_glue_crawler" "aws_batch_job_queue" "aws_ecs_capacity_provider" {
  argument = "name"
  source   = "aws docs: the import id of each resource"
}

unique "aws_sqs_queue" "aws_sns_topic" "aws_ecs_cluster" {
  argument   = "name"
  is_adopted = true
  source     = "aws docs: the import id of each resource"
}

unique "aws_cloudwatch_event_rule" {
  argument   = "name"
  within     = ["event_bus_name"]
  is_adopted = true
  source     = "aws docs: the import id of each resource"
}

unique "aws_cloudwatch_metric_alarm" {
  argument   = "alarm_name"
  is_adopted = true
  source     = "aws docs: the import id of each resource"
}

unique "aws_lambda_function" {
  argument = "function_name"
  source   = "aws docs: the import id of each resource"
}

unique "aws_ssm_parameter" {
  argument = "name"
  unless   = "overwrite"
  source   = "aws docs: the import id of each resource"
}

unique "aws_lambda_alias" {
  argument = "name"
  within   = ["function_name"]
  source   = "aws docs: the import id of each resource"
}

unique "aws_cloudwatch_event_target" {
  argument   = "target_id"
  within     = ["rule", "event_bus_name"]
  is_adopted = true
  source     = "aws docs: the import id of each resource"
}

unique "aws_autoscaling_policy" {
  argument   = "name"
  within     = ["autoscaling_group_name"]
  is_adopted = true
  source     = "aws docs: the import id of each resource"
}

unique "aws_api_gateway_stage" {
  argument = "stage_name"
  within   = ["rest_api_id"]
  source   = "aws docs: the import id of each resource"
}

unique "aws_elasticache_cluster" {
  argument = "cluster_id"
  source   = "aws docs: the import id of each resource"
}

unique "aws_msk_cluster" {
  argument = "cluster_name"
  source   = "aws docs: the import id of each resource"
}

unique "aws_eks_addon" {
  argument = "addon_name"
  within   = ["cluster_name"]
  source   = "aws docs: the import id of each resource"
}

unique "aws_glue_catalog_database" {
  argument = "name"
  within   = ["catalog_id"]
  source   = "aws docs: the import id of each resource"
}

unique "aws_lambda_permission" {
  argument = "statement_id"
  within   = ["function_name", "qualifier"]
  source   = "aws docs: the import id of each resource"
}

unique "aws_key_pair" {
  argument = "key_name"
  source   = "aws docs: the import id of each resource"
}

unique "aws_db_instance" "aws_rds_cluster_instance" {
  argument = "identifier"
  source   = "aws docs: the import id of each resource"
}

unique "aws_rds_cluster" "aws_docdb_cluster" "aws_neptune_cluster" "aws_redshift_cluster" {
  argument = "cluster_identifier"
  source   = "aws docs: the import id of each resource"
}

unique "aws_elasticache_replication_group" {
  argument = "replication_group_id"
  source   = "aws docs: the import id of each resource"
}

unique "aws_opensearch_domain" {
  argument = "domain_name"
  source   = "aws docs: the import id of each resource"
}

unique "aws_ecs_service" {
  argument = "name"
  within   = ["cluster"]
  source   = "aws docs: the import id of each resource"
}

unique "aws_eks_node_group" {
  argument = "node_group_name"
  within   = ["cluster_name"]
  source   = "aws docs: the import id of each resource"
}

unique "aws_wafv2_web_acl" "aws_wafv2_ip_set" "aws_wafv2_rule_group" {
  argument = "name"
  within   = ["scope"]
  source   = "aws docs: the import id of each resource"
}

unique "aws_route53_record" {
  argument = "name"
  within   = ["zone_id", "type", "set_identifier"]
  unless   = "allow_overwrite"
  source   = "aws docs: the import id of each resource"
}

unique "azurerm_resource_group" "azurerm_storage_account" "azurerm_key_vault" "azurerm_container_registry" "azurerm_mssql_server" "azurerm_cosmosdb_account" "azurerm_eventhub_namespace" "azurerm_servicebus_namespace" "azurerm_postgresql_flexible_server" "azurerm_mysql_flexible_server" "azurerm_redis_cache" {
  argument = "name"
  source   = "azurerm docs: the import id of each resource"
}

unique "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" "azurerm_virtual_machine" {
  argument = "name"
  within   = ["resource_group_name"]
  family   = "azurerm_virtual_machine"
  source   = "azurerm docs: the import id of each resource"
}

unique "azurerm_linux_virtual_machine_scale_set" "azurerm_windows_virtual_machine_scale_set" "azurerm_orchestrated_virtual_machine_scale_set" "azurerm_virtual_machine_scale_set" {
  argument = "name"
  within   = ["resource_group_name"]
  family   = "azurerm_virtual_machine_scale_set"
  source   = "azurerm docs: the import id of each resource"
}

unique "azurerm_linux_web_app" "azurerm_windows_web_app" "azurerm_linux_function_app" "azurerm_windows_function_app" "azurerm_function_app_flex_consumption" {
  argument = "name"
  family   = "azurerm_web_app"
  source   = "azurerm docs: the import id of each resource"
}

unique "azurerm_managed_disk" {
  argument = "name"
  within   = ["resource_group_name"]
  family   = "azurerm_managed_disk"
  source   = "azurerm docs: the import id of each resource"
}

unique "azurerm_linux_virtual_machine" "azurerm_windows_virtual_machine" {
  argument = "os_disk.name"
  within   = ["resource_group_name"]
  family   = "azurerm_managed_disk"
  source   = "azurerm docs: r/linux_virtual_machine"
}

unique "azurerm_virtual_machine" {
  argument = "storage_os_disk.name"
  within   = ["resource_group_name"]
  family   = "azurerm_managed_disk"
  only     = ["create_option", "FromImage"]
  source   = "azurerm docs: r/virtual_machine"
}

unique "azurerm_virtual_machine" {
  argument = "storage_data_disk.name"
  within   = ["resource_group_name"]
  family   = "azurerm_managed_disk"
  only     = ["create_option", "Empty"]
  source   = "azurerm docs: r/virtual_machine"
}

unique "azurerm_kubernetes_cluster" "azurerm_private_endpoint" "azurerm_public_ip" {
  argument = "name"
  within   = ["resource_group_name"]
  source   = "azurerm docs: the import id of each resource"
}

unique "azurerm_role_assignment" {
  argument = "name"
  source   = "azurerm docs: the import id of each resource"
}

unique "google_storage_bucket" {
  argument = "name"
  source   = "google docs: the import id of each resource"
}

unique "google_project" {
  argument = "project_id"
  source   = "google docs: the import id of each resource"
}

unique "google_service_account" {
  argument = "account_id"
  within   = ["project"]
  unless   = "create_ignore_already_exists"
  source   = "google docs: the import id of each resource"
}

unique "google_compute_network" "google_compute_firewall" "google_compute_route" "google_compute_global_address" "google_compute_health_check" "google_compute_backend_service" "google_compute_url_map" "google_compute_ssl_certificate" "google_compute_managed_ssl_certificate" "google_compute_instance_template" "google_compute_image" "google_compute_security_policy" "google_compute_target_https_proxy" "google_compute_target_http_proxy" "google_compute_global_forwarding_rule" "google_pubsub_topic" "google_pubsub_subscription" "google_sql_database_instance" "google_dns_managed_zone" "google_compute_backend_bucket" "google_compute_http_health_check" "google_compute_ssl_policy" "google_compute_snapshot" "google_logging_project_sink" "google_spanner_instance" "google_bigtable_instance" {
  argument = "name"
  within   = ["project"]
  source   = "google docs: the import id of each resource"
}

unique "google_compute_subnetwork" "google_compute_address" "google_compute_router" "google_compute_forwarding_rule" "google_compute_region_instance_template" "google_compute_region_ssl_certificate" "google_compute_region_instance_group_manager" "google_redis_instance" "google_compute_region_backend_service" "google_compute_region_health_check" "google_compute_region_network_endpoint_group" "google_compute_region_disk" "google_compute_target_pool" "google_compute_resource_policy" "google_cloudfunctions_function" "google_cloud_scheduler_job" "google_vpc_access_connector" "google_dataproc_cluster" {
  argument = "name"
  within   = ["project", "region"]
  source   = "google docs: the import id of each resource"
}

unique "google_compute_instance" "google_compute_disk" "google_compute_instance_group" "google_compute_instance_group_manager" {
  argument = "name"
  within   = ["project", "zone"]
  source   = "google docs: the import id of each resource"
}

unique "google_container_cluster" "google_cloud_run_service" "google_cloud_run_v2_service" "google_kms_key_ring" "google_cloudfunctions2_function" "google_cloud_run_v2_job" {
  argument = "name"
  within   = ["project", "location"]
  source   = "google docs: the import id of each resource"
}

unique "google_container_node_pool" {
  argument = "name"
  within   = ["project", "location", "cluster"]
  source   = "google docs: the import id of each resource"
}

unique "google_kms_crypto_key" {
  argument = "name"
  within   = ["key_ring"]
  source   = "google docs: the import id of each resource"
}

unique "google_sql_database" {
  argument = "name"
  within   = ["project", "instance"]
  source   = "google docs: the import id of each resource"
}

unique "google_dns_record_set" {
  argument   = "name"
  within     = ["project", "managed_zone", "type"]
  is_adopted = true
  source     = "google docs: r/dns_record_set"
}

unique "google_bigquery_dataset" {
  argument = "dataset_id"
  within   = ["project"]
  source   = "google docs: the import id of each resource"
}

unique "google_bigquery_table" {
  argument = "table_id"
  within   = ["project", "dataset_id"]
  source   = "google docs: the import id of each resource"
}

unique "google_secret_manager_secret" {
  argument = "secret_id"
  within   = ["project"]
  source   = "google docs: the import id of each resource"
}

unique "google_artifact_registry_repository" {
  argument = "repository_id"
  within   = ["project", "location"]
  source   = "google docs: the import id of each resource"
}

unique "google_project_iam_custom_role" {
  argument = "role_id"
  within   = ["project"]
  source   = "google docs: the import id of each resource"
}

unique "google_compute_router_nat" {
  argument = "name"
  within   = ["project", "region", "router"]
  source   = "google docs: the import id of each resource"
}
