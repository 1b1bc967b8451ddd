# shellcheck shell=bash
# The base of probes that test the scripts themselves. Such a probe sources this file, defines
# test_* functions and calls run_tests. scripts/test gives it the probes' project and a name filter.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"

# shellcheck disable=SC2034  # Read by the probes.
project=$1
only=$2

# contains TEXT PART
contains() { [[ $1 == *"$2"* ]] || die "expected '$2' in: $1"; }

# fails_with PART COMMAND...
fails_with() {
  local output
  if output=$("${@:2}" 2>&1); then die "'${*:2}' did not fail: $output"; fi
  contains "$output" "$1"
}

# Runs each test in a subshell, in an empty folder, until its first failing command.
run_tests() {
  local name=${0#tests/probes/} test scratch status
  for test in $(compgen -A function test_); do
    [[ $test == *"$only"* ]] || continue
    scratch=$(mktemp -d)
    mkdir "$scratch/work"
    # Not in an `if`, where bash would ignore -e.
    set +e
    (
      set -e
      cd "$scratch/work"
      "$test"
    ) >"$scratch/log" 2>&1
    status=$?
    set -e
    if ((status == 0)); then
      echo "ok    ${name%.sh}: ${test#test_}"
    else
      echo "FAIL  ${name%.sh}: ${test#test_}"
      sed 's/^/      | /' "$scratch/log"
    fi
    rm -rf "$scratch"
  done
}
