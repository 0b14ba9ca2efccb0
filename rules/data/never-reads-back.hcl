# Values that the cloud accepts, then reports in another form.
#
# A row applies when the argument, or a member of it, has the `prefix`, `contains` the text or is
# read `from` one of these attributes; or when it is a list of `fewer_than` members.

drifts "aws_instance" "aws_spot_instance_request" {
  arguments = ["security_groups"]
  prefix    = "sg-"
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
  source    = "aws docs: r/instance"
}

drifts "aws_instance" "aws_spot_instance_request" {
  arguments = ["root_block_device.kms_key_id", "ebs_block_device.kms_key_id"]
  contains  = "alias/"
  from      = ["aws_kms_key.key_id", "aws_kms_alias.arn", "aws_kms_alias.name", "aws_kms_alias.id", "aws_kms_alias.target_key_id"]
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
  source    = "aws docs: r/ebs_volume, r/db_instance, r/rds_cluster, r/docdb_cluster, r/efs_file_system"
}

drifts "aws_rds_cluster" "aws_docdb_cluster" "aws_neptune_cluster" {
  arguments  = ["availability_zones"]
  fewer_than = 3
  reason     = "the service adds zones until there are three"
  help       = "Name three zones, leave the argument out, or add it to `ignore_changes`."
  source     = "aws docs: r/rds_cluster, r/docdb_cluster, r/neptune_cluster"
}
