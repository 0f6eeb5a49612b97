# shellcheck shell=bash
# What every end-to-end suite shares. A suite defines functions named test_*, then calls run_tests.
# Each test runs under `set -e` in an empty folder of its own, for at most TEST_SECONDS.
ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
BUILD=${BUILD:-$ROOT/build}
export THUD=$BUILD/thud TOOLS=$BUILD/tests/tools
export BALL=$ROOT/experiments/scenes/ball.ini BLOCK=$ROOT/experiments/scenes/block.ini
# A sanitizer's report must not pass for one of thud's own exit statuses.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 TSAN_OPTIONS=exitcode=99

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

# same_numbers WANTED ACTUAL TOLERANCE: the files have the same words, but that a number may differ
# by TOLERANCE times the largest of its line, or times 1 if that is more.
same_numbers() {
  awk -v tolerance="$3" '
    function abs(x) { return x < 0 ? -x : x }
    function is_number(word) { return word ~ /^-?[0-9.]+(e[-+][0-9]+)?$/ }
    function differ(what) { print "  line " FNR ", " $1 ": " what; bad = 1 }
    FILENAME == ARGV[1] { wanted[++lines] = $0; next }
    {
      if (split(wanted[++seen], word) != NF) differ("another number of words")
      scale = 1
      for (i in word) if (is_number(word[i]) && abs(word[i]) > scale) scale = abs(word[i])
      for (i = 1; i <= NF; i++)
        if (is_number(word[i]) && is_number($i) ? abs($i - word[i]) > tolerance * scale : $i != word[i]) {
          differ($i ", not " word[i])
          break
        }
    }
    END { exit bad || !lines || seen != lines }' "$1" "$2" || fail "$2 differs from $1"
}

# compile ARGUMENT...: the C compiler, as the build calls it.
compile() { eval "${CC:-cc} ${CPPFLAGS:-} ${LDFLAGS:-}" '"$@"'; }

# make as a user would call it: with the toolchain, but no other setting, of the make that runs this.
plain_make() {
  env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u CFLAGS -u ONLY -u PREFIX -u DESTDIR \
    make INSTALL_PACKAGES=no "$@"
}

# The test and its timer each get a process group, so that all they start ends with them. Job
# control also leaves SIGINT deliverable in the background, which the tests of Ctrl-C need.
run_test() {
  local name=$1 seconds=${TEST_SECONDS:-600} scratch worker timer status
  scratch=$(mktemp -d)
  set -m
  (
    set +m -euo pipefail
    cd "$scratch"
    "$name"
  ) </dev/null &
  worker=$!
  (
    sleep "$seconds"
    echo "TIMED OUT $name after $seconds s"
    kill -KILL -- "-$worker"
  ) &
  timer=$!
  set +m
  trap 'kill -KILL -- "-$worker" "-$timer"; rm -rf "$scratch"; exit 1' HUP INT TERM
  wait "$worker" 2>/dev/null
  status=$?
  {
    kill -KILL -- "-$worker" "-$timer"
    wait "$timer"
  } 2>/dev/null
  trap - HUP INT TERM
  rm -rf "$scratch"
  return "$status"
}

run_tests() {
  local name status passed=0 failed=0
  for name in $(compgen -A function test_); do
    run_test "$name" # Within a condition, `set -e` would have no effect.
    status=$?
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
