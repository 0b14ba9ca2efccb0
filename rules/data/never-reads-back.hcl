# Values that the cloud accepts, then reports in another form.
#
# A row applies when the argument, or a member of it, has the `prefix`, `contains` the text or is
# read `from` one of these attributes; when it `is` this bool, or a list of `fewer_than` members; or
# whatever it holds `beside` another argument. What it is read from must be `without` that argument,
# and the id in `in_subscription` must lie in an Azure subscription. With `link` and `parents`, the
# labels are resources that change the parent's arguments.

drifts "aws_instance" "aws_spot_instance_request" {
  arguments = ["security_groups"]
  prefix    = "sg-"
  beside    = "subnet_id"
  from      = ["aws_security_group.id", "aws_default_security_group.id"]
  reason    = "it takes group names, and ids never read back"
  help      = "Use `vpc_security_group_ids`."
  source    = "aws docs: r/instance"
}

drifts "aws_instance" "aws_spot_instance_request" {
  arguments = ["ami"]
  prefix    = "resolve:ssm:"
  reason    = "it reads back as the image id that the parameter resolved to"
  help      = "Add `ami` to `ignore_changes`, or use a launch template."
  source    = "hashicorp/terraform-provider-aws#43364"
}

drifts "aws_instance" "aws_spot_instance_request" {
  arguments = ["root_block_device.kms_key_id", "ebs_block_device.kms_key_id"]
  contains  = "alias/"
  from      = ["aws_kms_key.id", "aws_kms_key.key_id", "aws_kms_alias.arn", "aws_kms_alias.name", "aws_kms_alias.id", "aws_kms_alias.target_key_id"]
  reason    = "it reads back as the key's ARN"
  help      = "Give the key's `arn`."
  source    = "aws docs: r/instance"
}

drifts "aws_ebs_volume" "aws_db_instance" "aws_rds_cluster" "aws_docdb_cluster" "aws_efs_file_system" {
  arguments = ["kms_key_id"]
  contains  = ":alias/"
  from      = ["aws_kms_alias.arn"]
  reason    = "an alias reads back as the key's ARN"
  help      = "Give the key's `arn`, or the alias's `target_key_arn`."
  source    = "terraform-aws-modules/terraform-aws-rds#116, hashicorp/terraform-provider-aws#2671"
}

drifts "aws_rds_cluster" "aws_docdb_cluster" "aws_neptune_cluster" {
  arguments  = ["availability_zones"]
  fewer_than = 3
  reason     = "the service adds zones until there are three"
  help       = "Name three zones, leave the argument out, or add it to `ignore_changes`."
  source     = "aws docs: r/rds_cluster, r/docdb_cluster; hashicorp/terraform-provider-aws#8322"
}

drifts "aws_dms_replication_instance" {
  arguments = ["kms_key_arn"]
  contains  = ":alias/"
  from      = ["aws_kms_alias.arn"]
  reason    = "an alias reads back as the key's ARN"
  help      = "Give the key's `arn`, or the alias's `target_key_arn`."
  source    = "hashicorp/terraform-provider-aws#2671"
}

drifts "aws_lambda_permission" {
  arguments = ["function_name"]
  from      = ["aws_lambda_alias.arn", "aws_lambda_function.qualified_arn"]
  reason    = "it reads back without the alias or version"
  help      = "Give the function's name, and the alias or version as `qualifier`."
  source    = "hashicorp/terraform-provider-aws#889; aws source: internal/service/lambda/permission.go"
}

drifts "aws_eip" {
  link      = "instance"
  parents   = ["aws_instance"]
  arguments = ["associate_public_ip_address"]
  is        = false
  reason    = "it reads back as true once an elastic address is attached"
  help      = "Leave the argument out, or add it to `ignore_changes`."
  source    = "hashicorp/terraform-provider-aws#37318"
}

drifts "aws_eip_association" {
  link      = "instance_id"
  parents   = ["aws_instance"]
  arguments = ["associate_public_ip_address"]
  is        = false
  reason    = "it reads back as true once an elastic address is attached"
  help      = "Leave the argument out, or add it to `ignore_changes`."
  source    = "hashicorp/terraform-provider-aws#37318"
}

drifts "azurerm_role_assignment" {
  arguments       = ["role_definition_id"]
  prefix          = "/providers/Microsoft.Authorization/"
  from            = ["azurerm_role_definition.id", "azurerm_role_definition.role_definition_id"]
  without         = "scope"
  in_subscription = "scope"
  reason          = "it reads back with the subscription's id in front"
  help            = "Use `role_definition_name`, or look the role up with the subscription as its `scope`."
  source          = "hashicorp/terraform-provider-azurerm#19847, #4258"
}
