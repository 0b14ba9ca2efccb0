# Attributes that other resources accept in place of one another, as the name of the same object.
# The first may be an argument, and then a value equal to it names the object too.

same "aws_s3_bucket" {
  attributes = ["bucket", "id"]
  source     = "aws docs: r/s3_bucket"
}

same "aws_iam_role" "aws_iam_user" "aws_iam_group" "aws_ecr_repository" "google_storage_bucket" {
  attributes = ["name", "id"]
  source     = "aws and google docs: the import id of each resource"
}

same "aws_iam_policy" "aws_sns_topic" "aws_secretsmanager_secret" {
  attributes = ["arn", "id"]
  source     = "aws docs: the import id of each resource"
}

same "aws_sqs_queue" {
  attributes = ["url", "id"]
  source     = "aws docs: r/sqs_queue"
}

same "aws_kms_key" {
  attributes = ["key_id", "id", "arn"]
  source     = "aws docs: r/kms_key"
}

same "aws_lambda_function" {
  attributes = ["function_name", "id", "arn"]
  source     = "aws docs: r/lambda_permission"
}

same "aws_eip" {
  attributes = ["allocation_id", "id"]
  source     = "aws docs: r/eip"
}

same "google_project" {
  attributes = ["project_id", "id"]
  source     = "google docs: r/google_project"
}

same "google_compute_network" {
  attributes = ["name", "id", "self_link"]
  source     = "google docs: r/compute_subnetwork"
}

same "google_service_account" {
  attributes = ["name", "id"]
  source     = "google docs: r/google_service_account_iam"
}
