#!/usr/bin/env bash
# Installs tfsight from a git URL, and lints with it.
set -euo pipefail
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"
enter_scratch
build_cheaply

# Cargo cannot fetch from a shallow clone, so it gets a repository of its own.
mkdir repository
git -C "$checkout" archive HEAD | tar -x -C repository
(cd repository && init_repository && git add --all --force && git commit --quiet --message Snapshot)

cargo install --quiet --locked --root installed --git "file://$scratch/repository" tfsight
expect_working installed/bin/tfsight
