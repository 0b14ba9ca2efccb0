# Arguments that force replacement only while a switch on the same resource is true.

switch "aws_instance" "aws_spot_instance_request" {
  arguments = ["user_data", "user_data_base64"]
  switch    = "user_data_replace_on_change"
  source    = "aws docs: r/instance"
}

switch "kubernetes_secret" "kubernetes_secret_v1" "kubernetes_config_map" "kubernetes_config_map_v1" {
  arguments = ["data", "binary_data"]
  switch    = "immutable"
  source    = "kubernetes docs: r/secret_v1, r/config_map_v1"
}
