# Small facts about types and attributes, each under the name of its `Trait`. A row holds for the
# `types` and `attributes` that it lists, or for all if it lists none, but not for the types in `except`.
# `*` stands for any text.

trait "planned" {
  attributes = ["domain_validation_options", "effective_annotations", "effective_labels", "terraform_labels", "tags_all"]
  source     = "aws docs: r/acm_certificate and resource tagging; google docs: version 5 upgrade guide, labels"
}

trait "planned_from_arguments" {
  types      = ["google_service_account"]
  attributes = ["email", "member"]
  source     = "google source: resource_google_service_account.go"
}

trait "allotted" {
  attributes = ["*_ip", "*address"]
  source     = "aws docs: r/instance, r/network_interface; google docs: r/compute_address"
}

trait "word" {
  types      = ["aws_*"]
  attributes = ["id"]
  except     = ["*account*"]
  source     = "aws docs: the import id of each resource"
}

trait "word" {
  types      = ["azurerm_*", "google_*"]
  attributes = ["id"]
  source     = "azurerm and google docs: the import id of each resource"
}

trait "bare_name" {
  types      = ["aws_s3_bucket"]
  attributes = ["id", "bucket"]
  source     = "aws docs: r/s3_bucket"
}

trait "stored_secret" {
  types      = ["*secret*"]
  attributes = ["value", "secret_string", "secret_data"]
  source     = "aws, azurerm and google docs: the data source of each secret store"
}

trait "in_subscription" {
  types      = ["azurerm_*"]
  attributes = ["id"]
  except     = ["azurerm_management_group*"]
  source     = "azurerm docs: the import id of each resource"
}

trait "spread_over" {
  types  = ["*subnet*"]
  source = "Terraform docs: the element function"
}

trait "local_file" {
  types  = ["local_*"]
  source = "local docs: r/file, r/sensitive_file"
}

trait "acts" {
  types  = ["aws_lambda_invocation", "external"]
  source = "aws docs: d/lambda_invocation; external docs: d/external"
}

trait "prose" {
  attributes = ["description", "comment", "display_name"]
  source     = "aws docs: r/security_group, r/iam_policy"
}

trait "routine" {
  attributes = [
    "ami", "image", "image_id", "*_image", "*image*_id", "user_data*", "custom_data", "metadata_startup_script", "instance_type*", "machine_type",
    "vm_size", "family", "*_version", "certificate*", "private_key", "domains",
  ]
  source = "aws docs: r/launch_configuration, r/db_parameter_group, r/eks_node_group; google docs: r/compute_instance_template, r/compute_ssl_certificate"
}

trait "trigger" {
  types      = ["aws_api_gateway_deployment"]
  attributes = ["variables", "stage_description"]
  source     = "public configurations that put a timestamp there to redeploy the API on each apply"
}

trait "inert" {
  types  = ["time_sleep", "time_static", "null_resource", "random_*", "tls_private_key"]
  source = "time, null, random and tls docs: each resource"
}

trait "outside_id" {
  types      = ["azurerm_*"]
  attributes = ["publisher", "type", "*_type", "kind", "sku", "tier", "description", "source*", "*content*"]
  source     = "azurerm docs: the import id of each resource"
}

trait "drops_final_dot" {
  types      = ["aws_route53_zone"]
  attributes = ["name"]
  source     = "public configurations that pass it on to arguments which refuse the dot"
}
