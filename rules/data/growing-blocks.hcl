# Blocks that people add over time. The provider's facts say whether one more replaces the resource.
#
# `harmless` is a range of versions, from the first up to the second, in which it does not and which
# no pack shows. `is_minor` lowers the finding to a note, where little is lost or nothing else can be written.

grows "azurerm_hdinsight_kafka_cluster" "azurerm_hdinsight_hadoop_cluster" "azurerm_hdinsight_hbase_cluster" "azurerm_hdinsight_spark_cluster" "azurerm_hdinsight_interactive_query_cluster" {
  block    = "script_actions"
  harmless = ["3.82.0", "4.31.0"]
  help     = "Run later scripts outside this resource, and set `prevent_destroy` or ignore changes to the blocks."
  source   = "azurerm source: internal/services/hdinsight/schema.go"
}

grows "aws_instance" {
  block    = "ebs_block_device"
  is_minor = true
  help     = "Use `aws_ebs_volume` and `aws_volume_attachment` for data disks."
  source   = "aws docs: r/instance"
}

grows "aws_emr_cluster" {
  block    = "bootstrap_action"
  is_minor = true
  help     = "Have one bootstrap action run a script that holds the others."
  source   = "aws docs: r/emr_cluster"
}

grows "aws_dynamodb_table" {
  block    = "local_secondary_index"
  is_minor = true
  help     = "Add later indexes as global ones, and set `prevent_destroy`."
  source   = "aws docs: r/dynamodb_table"
}

grows "azurerm_cosmosdb_sql_container" {
  block    = "unique_key"
  is_minor = true
  help     = "Set `prevent_destroy`, so that such a plan fails instead."
  source   = "azurerm docs: r/cosmosdb_sql_container"
}

grows "google_dataproc_cluster" {
  block    = "initialization_action"
  is_minor = true
  help     = "Have one initialization action run a script that holds the others."
  source   = "google docs: r/dataproc_cluster"
}
