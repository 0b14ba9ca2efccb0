#!/usr/bin/env bash
# Checks the SARIF for all the labelled cases with Microsoft's validator.
set -euo pipefail
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"
enter_scratch

version=5.7.0
validator=$TFSIGHT_CI_CACHE/sarif-$version/node_modules/.bin/sarif-multitool
[[ -x $validator ]] || npm install --silent --no-audit --no-fund \
  --prefix "$TFSIGHT_CI_CACHE/sarif-$version" "@microsoft/sarif-multitool@$version"
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1

cp -R "$checkout"/testdata/cases/{origin,plan,reports} .
mkdir 'odd [name] #1'
pet_module 'timestamp()' >'odd [name] #1/mäin.tf'
"$TFSIGHT" check --format sarif --fail-on never >good.sarif

# The validator exits with 0 whatever it finds, and is silent on a file that it cannot read. Its
# advice to name a home page (SARIF2005) shows that it did read this one.
verdict=$("$validator" validate good.sarif)
[[ $verdict == *SARIF2005* && $verdict != *': error '* ]] || fail "$verdict"

sed 's/"startLine": [0-9]*/"startLine": 0/' good.sarif >bad.sarif
expect 0 ': error ' "$validator" validate bad.sarif
