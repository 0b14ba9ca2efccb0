#!/usr/bin/env bash
# Lints, type-checks and packages a copy of the VS Code extension.
set -euo pipefail
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"
enter_scratch

git -C "$checkout" ls-files -z editors/vscode LICENSE | tar -C "$checkout" --null -T - -cf - | tar -xf -
cd editors/vscode
if grep -q '"resolved"' package-lock.json; then
  fail "package-lock.json must not name a registry"
fi
npm ci --silent --no-audit --no-fund
npm run --silent check
expect 0 dist/extension.js npm run package
[[ -s tfsight.vsix ]] || fail "no tfsight.vsix was made"
