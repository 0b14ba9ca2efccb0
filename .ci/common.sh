# shellcheck shell=bash
# What the scripts in this folder share.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
: "${TFSIGHT:=${CARGO_TARGET_DIR:-$checkout/target}/debug/tfsight}"
: "${TFSIGHT_CI_CACHE:=${XDG_CACHE_HOME:-$HOME/.cache}/tfsight-ci}"

# Inside GitHub Actions, tfsight would otherwise report the checks' own examples to the job.
unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY

fail() {
  printf '%s\n' "$*" >&2
  exit 1
}

# Moves to a new folder outside the checkout, $scratch, which is removed on exit.
enter_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  cd "$scratch" || exit
}

# expect STATUS TEXT COMMAND...: the command must exit with STATUS and print TEXT.
expect() {
  local wanted_status=$1 wanted_text=$2 output status=0
  shift 2
  output=$("$@" 2>&1) || status=$?
  [[ $status == "$wanted_status" && $output == *"$wanted_text"* ]] ||
    fail "$output"$'\n'"expected status $wanted_status and \"$wanted_text\", got status $status from: $*"
}

# Makes the current folder a repository that can commit.
init_repository() {
  git init --quiet
  git config user.name tfsight
  git config user.email tfsight@example.com
  git config commit.gpgsign false
}

# Installs check the packaging, not the optimiser, so they share one unoptimised build.
build_cheaply() {
  export CARGO_TARGET_DIR=$TFSIGHT_CI_CACHE/install-target
  export CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_OPT_LEVEL=0
  export CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16
  # Only dependencies may be reused. Cargo would take another copy's build of our crates for this one's.
  rm -rf "$CARGO_TARGET_DIR"/release/.fingerprint/tfsight-*
}

# Prints a module whose `random_pet` is kept by an expression. `timestamp()` replaces it each run.
pet_module() {
  cat <<EOF
resource "random_pet" "server" {
  prefix = $1
}
EOF
}

# The given tfsight must find a fault that needs the bundled provider facts, and pass its twin.
expect_working() {
  mkdir "$scratch/project"
  pet_module 'timestamp()' >"$scratch/project/main.tf"
  expect 1 volatile-replace "$1" check "$scratch/project"
  pet_module '"web"' >"$scratch/project/main.tf"
  expect 0 '1 module' "$1" check "$scratch/project"
}
