cloud-combination "aws_s3_bucket_server_side_encryption_configuration.rule.apply_server_side_encryption_by_default.kms_master_key_id" {
  when    = isset(value) && self.sse_algorithm == "AES256"
  message = "a key needs `sse_algorithm = \"aws:kms\"`"
  source  = "S3 API reference: ServerSideEncryptionByDefault"
  fails   = { kms_master_key_id = aws_kms_key.a.arn, sse_algorithm = "AES256" }
  passes  = { sse_algorithm = "aws:kms" }
}

cloud-combination "aws_s3_bucket_lifecycle_configuration.rule.expiration.expired_object_delete_marker" {
  when     = value && (isset(self.days) || isset(self.date))
  message  = "beside `days` or `date`, `expired_object_delete_marker` is not applied, and each plan shows it again"
  help     = "Put it in a rule of its own."
  severity = "warning"
  source   = "S3 API reference: LifecycleExpiration; hashicorp/terraform-provider-aws#40479"
  fails    = { expired_object_delete_marker = true, days = 30 }
  passes   = { days = null }
}

cloud-combination "aws_s3_bucket_lifecycle_configuration.rule" {
  when    = self.expiration[0].days > 0 && anytrue([for it in self.transition : it.days >= self.expiration[0].days])
  message = "objects must expire later than they move to another class"
  source  = "public reports of the error"
  fails   = { expiration = { days = 30 }, transition = { days = 60, storage_class = "GLACIER" } }
  passes  = { expiration = { days = 90 } }
}

cloud-combination "aws_s3_bucket_object_lock_configuration.rule.default_retention.mode" {
  when    = self.days == null && self.years == null
  message = "a retention needs `days` or `years`"
  source  = "S3 API reference: DefaultRetention"
  fails   = { mode = "GOVERNANCE" }
  passes  = { days = 1 }
}

cloud-combination "aws_s3_bucket_replication_configuration.rule.destination" {
  when    = self.replication_time[0].status == "Enabled" && length(self.metrics) == 0
  message = "`replication_time` needs a `metrics` block"
  source  = "S3 API reference: Destination"
  fails   = { replication_time = { status = "Enabled" } }
  passes  = { metrics = { status = "Enabled" } }
}

cloud-combination "aws_s3_bucket_replication_configuration.rule" {
  when    = self.source_selection_criteria[0].sse_kms_encrypted_objects[0].status == "Enabled" && length(self.destination[0].encryption_configuration) == 0
  message = "replicating encrypted objects needs the destination's `encryption_configuration`"
  source  = "S3 API reference: Destination"
  fails   = { source_selection_criteria = { sse_kms_encrypted_objects = { status = "Enabled" } }, destination = { bucket = aws_s3_bucket.a.arn } }
  passes  = { source_selection_criteria = null }
}

cloud-reference "aws_s3_bucket_acl.acl" {
  when    = !among(value, ["bucket-owner-full-control", "bucket-owner-read"]) && referrers(target(self.bucket, "aws_s3_bucket"), "aws_s3_bucket_ownership_controls", "bucket")[0].rule[0].object_ownership == "BucketOwnerEnforced"
  message = "the bucket's ownership is `BucketOwnerEnforced`, which turns ACLs off"
  source  = "cfn-lint: bucket ownership controls"
  fails   = { acl = "public-read", bucket = aws_s3_bucket.a.id, aws_s3_bucket_ownership_controls = { bucket = aws_s3_bucket.a.id, rule = { object_ownership = "BucketOwnerEnforced" } } }
  passes  = { aws_s3_bucket_ownership_controls = { bucket = aws_s3_bucket.a.id, rule = { object_ownership = "ObjectWriter" } } }
}

cloud-reference "aws_s3_bucket_acl.acl" {
  when        = like(value, "{public-*,log-delivery-write,authenticated-read}") && reference(self.bucket) != null && length(referrers(target(self.bucket, "aws_s3_bucket"), "aws_s3_bucket_ownership_controls", "bucket")) == 0
  message     = "a new bucket has ACLs turned off, so it refuses this one"
  help        = "Use a bucket policy, or add an aws_s3_bucket_ownership_controls."
  severity    = "warning"
  first_apply = true
  source      = "cfn-lint: bucket ownership controls"
  fails       = { acl = "public-read", bucket = aws_s3_bucket.a.id }
  passes      = { aws_s3_bucket_ownership_controls = { bucket = aws_s3_bucket.a.id, rule = { object_ownership = "ObjectWriter" } } }
}

cloud-value "aws_s3_bucket.bucket" "aws_s3_bucket.bucket_prefix" {
  when        = matches(value, "[^a-z0-9. $(){}:@,*-]|\\.\\.|^[.-]")
  message     = "a new bucket's name takes only lower-case letters, digits, dots and hyphens, and starts with a letter or a digit"
  severity    = "warning"
  first_apply = true
  source      = "S3 user guide: bucket naming rules"
  fails       = ["My-Bucket", "app_logs", "logs_${var.name}"]
  passes      = "app-logs"
}

cloud-combination "aws_s3_bucket_lifecycle_configuration" {
  when    = length(distinct(self.rule[*].id)) < length(self.rule) && alltrue([for rule in self.rule : isset(rule.id)])
  message = "two rules have one `id`"
  source  = "S3 API reference: LifecycleRule"
  fails   = { rule = [{ id = "a", status = "Enabled" }, { id = "a", status = "Disabled" }] }
  passes  = { rule = [{ id = "a" }, { id = "b" }] }
}

cloud-value "aws_s3_bucket_cors_configuration.cors_rule.allowed_methods[*]" {
  when    = !among(value, ["GET", "PUT", "HEAD", "POST", "DELETE"])
  message = "CORS takes only GET, PUT, HEAD, POST and DELETE"
  source  = "S3 API reference: CORSRule"
  fails   = { allowed_methods = ["OPTIONS"] }
  passes  = { allowed_methods = ["GET"] }
}

cloud-combination "aws_s3_bucket_replication_configuration.rule" {
  when    = length(self.filter) > 0 && length(self.delete_marker_replication) == 0
  message = "a rule with a `filter` needs `delete_marker_replication`"
  source  = "S3 API reference: DeleteMarkerReplication"
  fails   = { filter = { prefix = "a" } }
  passes  = { delete_marker_replication = { status = "Enabled" } }
}

cloud-value "aws_s3_bucket.bucket" "aws_s3_bucket.bucket_prefix" {
  when    = matches(value, "[ $(){}:@,*]")
  message = "no bucket's name has ever taken this character"
  source  = "S3 user guide: bucket naming rules"
  fails   = "$(var.name)-logs"
  passes  = "app-logs"
}
