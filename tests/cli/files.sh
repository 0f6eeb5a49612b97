# shellcheck shell=bash
# What the suites of trajectory files share.
# shellcheck source=harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

values() { "$TOOLS/values" "$@"; }
tamper() { "$TOOLS/tamper" "$@" || fail "cannot tamper: $*"; }
rows() { values "$1" "$2" | wc -l; }
one_line() { equal "$(wc -l <"$1")" 1; }
absent() { [[ ! -e $1 ]] || fail "$1 exists"; }

# Every dataset, to the bit. Of the attributes, the solve time always differs.
same_data() {
  local file
  for file in "$1" "$2"; do
    h5dump --onlyattr=0 --binary=NATIVE --output="$file.bits" "$file" | tail -n +2 >"$file.shapes"
  done
  if ! [[ -s $1.bits ]] || ! cmp -s "$1.bits" "$2.bits" || ! cmp -s "$1.shapes" "$2.shapes"; then
    fail "$1 and $2 differ: $(h5diff "$1" "$2" | head)"
  fi
}

# await COMMAND...: polls until it succeeds.
await() {
  local tries
  for ((tries = 0; tries < 6000; tries++)); do
    ! "$@" || return 0
    sleep 0.005
  done
  fail "never happened: $*"
}

# start COMMAND...: runs it in the background as $pid, to be killed if the test ends first.
start() {
  "$@" >background 2>&1 &
  pid=$!
  trap 'kill -9 "$pid" 2>/dev/null || true' EXIT
}

# finish STATUS: waits for it.
finish() {
  local status=0
  wait "$pid" 2>/dev/null || status=$?
  trap - EXIT
  [[ " $* " == *" $status "* ]] || fail "exit status $status, not $*: $(cat background)"
}

# The chapter's ball, caught in mid-tick, carried and dropped again.
hand_scene() {
  cat "$BALL" - >hand.ini <<END
[hand]
grab = 0.305 1 3
move = 0.5 2 -7
move = 0.7 2 1.2
release = 1.0025
END
}
