# shellcheck shell=bash
# What every end-to-end suite shares. A suite defines functions named test_*, then calls run_tests.
# Each test runs under `set -e` in an empty folder of its own.
ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
BUILD=${BUILD:-$ROOT/build}
export THUD=$BUILD/thud TOOLS=$BUILD/tests/tools
export BALL=$ROOT/experiments/scenes/ball.ini BLOCK=$ROOT/experiments/scenes/block.ini
# A sanitizer's report must not pass for one of thud's own exit statuses.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

fail() {
  echo "  $*"
  exit 1
}

# expect STATUS COMMAND...: runs it, keeping its output in ./stdout and ./stderr.
expect() {
  local wanted=$1 status=0
  shift
  "$@" >stdout 2>stderr || status=$?
  ((status == wanted)) || fail "exit status $status, not $wanted: $* $(cat stderr)"
}

contains() { grep -qF -- "$2" "$1" || fail "$1 lacks '$2': $(head -n 40 "$1")"; }
lacks() { ! grep -qF -- "$2" "$1" || fail "$1 has '$2': $(head -n 40 "$1")"; }
equal() { [[ $1 == "$2" ]] || fail "'$1' is not '$2'"; }

# near ACTUAL EXPECTED TOLERANCE
near() {
  [[ $1 =~ ^[-+]?[0-9.]+([eE][-+]?[0-9]+)?$ ]] || fail "'$1' is not a number"
  awk -v a="$1" -v b="$2" -v t="$3" 'BEGIN { exit !(a - b <= t && b - a <= t) }' ||
    fail "$1 is not within $3 of $2"
}

run_tests() {
  local name scratch status passed=0 failed=0
  for name in $(compgen -A function test_); do
    scratch=$(mktemp -d)
    (
      set -euo pipefail
      cd "$scratch"
      "$name"
    )
    status=$?
    rm -rf "$scratch"
    if ((status == 0)); then
      passed=$((passed + 1))
    else
      echo "FAILED $name"
      failed=$((failed + 1))
    fi
  done
  echo "$passed passed, $failed failed"
  ((failed == 0))
}
