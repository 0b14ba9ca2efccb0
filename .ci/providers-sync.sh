#!/usr/bin/env bash
# Runs `tfsight providers sync` end to end on a real provider. Needs terraform on PATH.
#
# Usage: .ci/providers-sync.sh PLUGIN_DIR [TFSIGHT]
# PLUGIN_DIR holds hashicorp/random, laid out as `terraform init -plugin-dir` wants it.
set -euo pipefail
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"

plugins=$(realpath "${1:?usage: providers-sync.sh PLUGIN_DIR [TFSIGHT]}")
tfsight=$(realpath "${2:-target/release/tfsight}")
enter_scratch
export CHECKPOINT_DISABLE=1 TFSIGHT_CACHE_DIR="$scratch/cache"

# Under a private name, tfsight has no bundled facts about it.
binary=$(find -L "$plugins" -type f -name 'terraform-provider-random*' -print -quit)
release="$scratch/mirror/tf.example.com/acme/random/99.0.0/$(basename "$(dirname "${binary:?no random provider in $plugins}")")"
mkdir -p "$release" "$scratch/project"
cp "$binary" "$release/terraform-provider-random_v99.0.0"

cd "$scratch/project"
cat >main.tf <<'EOF'
terraform {
  required_providers {
    random = { source = "tf.example.com/acme/random", version = "99.0.0" }
  }
}

resource "random_pet" "server" {
  colour = "red"
}
EOF
terraform init -plugin-dir="$scratch/mirror" >/dev/null
expect 2 "no known provider" "$tfsight" providers show random_pet.length --release 99.0.0

"$tfsight" providers sync &
first=$!
"$tfsight" providers sync
wait "$first"

expect 0 "already learned" "$tfsight" providers sync
expect 0 '"forces_replacement": "always"' "$tfsight" providers show random_pet.length --release 99.0.0 --format json
expect 1 "colour" "$tfsight" check --format concise

"$tfsight" providers sync --into .tfsight/providers
rm -r "$TFSIGHT_CACHE_DIR" .terraform
expect 0 "tf.example.com/acme/random" "$tfsight" providers list
expect 1 "colour" "$tfsight" check --format concise
echo "providers sync works"
