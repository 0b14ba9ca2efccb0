#!/usr/bin/env bash
# Runs `tfsight providers sync` end to end on a real provider. Needs terraform on PATH.
#
# Usage: .ci/providers-sync.sh PLUGIN_DIR [TFSIGHT]
# PLUGIN_DIR holds hashicorp/random, laid out as `terraform init -plugin-dir` wants it.
set -euo pipefail

plugins=$(realpath "${1:?usage: providers-sync.sh PLUGIN_DIR [TFSIGHT]}")
tfsight=$(realpath "${2:-target/release/tfsight}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CHECKPOINT_DISABLE=1 TFSIGHT_CACHE_DIR="$work/cache"

# Runs the rest of the arguments, and fails unless their output holds the first.
expect() {
  local wanted=$1 output
  shift
  output=$("$@" 2>&1) || true
  grep -qF -- "$wanted" <<<"$output" || {
    printf 'expected "%s" from: %s\n%s\n' "$wanted" "$*" "$output" >&2
    exit 1
  }
}

# Under a private name, tfsight has no bundled facts about it.
binary=$(find -L "$plugins" -type f -name 'terraform-provider-random*' -print -quit)
release="$work/mirror/tf.example.com/acme/random/99.0.0/$(basename "$(dirname "${binary:?no random provider in $plugins}")")"
mkdir -p "$release" "$work/project"
cp "$binary" "$release/terraform-provider-random_v99.0.0"

cd "$work/project"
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
terraform init -plugin-dir="$work/mirror" >/dev/null
expect "no known provider" "$tfsight" providers show random_pet.length --release 99.0.0

"$tfsight" providers sync &
first=$!
"$tfsight" providers sync
wait "$first"

expect "already learned" "$tfsight" providers sync
expect '"forces_replacement": "always"' "$tfsight" providers show random_pet.length --release 99.0.0 --format json
expect "colour" "$tfsight" check --format concise

"$tfsight" providers sync --into .tfsight/providers
rm -r "$TFSIGHT_CACHE_DIR" .terraform
expect "tf.example.com/acme/random" "$tfsight" providers list
expect "colour" "$tfsight" check --format concise
echo "providers sync works"
