#!/usr/bin/env bash
# Builds the wheel, and lints with it from a new virtual environment.
set -euo pipefail
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/common.sh"
enter_scratch
build_cheaply

python3 -m venv environment
environment/bin/pip wheel --quiet --wheel-dir dist "$checkout"
environment/bin/pip install --quiet --no-index dist/tfsight-*.whl
expect_working environment/bin/tfsight
