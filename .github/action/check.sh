#!/usr/bin/env bash
# Lints for action.yml, which passes its inputs as PATHS, SINCE, FAIL_ON and SARIF_FILE.
set -euo pipefail

arguments=()
[[ -z $SINCE ]] || arguments+=("--since=$SINCE")
arguments+=(--)
while IFS= read -r path; do
  [[ -z $path ]] || arguments+=("$path")
done <<<"$PATHS"

if [[ -n $SARIF_FILE ]]; then
  mkdir -p -- "$(dirname -- "$SARIF_FILE")"
  tfsight check --format=sarif --fail-on=never "${arguments[@]}" >"$SARIF_FILE" || {
    rm -f -- "$SARIF_FILE"
    exit 2
  }
  echo 'has-sarif=true' >>"${GITHUB_OUTPUT:-/dev/null}"
fi
tfsight check --format=github "--fail-on=$FAIL_ON" "${arguments[@]}"
