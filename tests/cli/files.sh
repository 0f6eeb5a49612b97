# shellcheck shell=bash
# What the suites of trajectory files share.
# shellcheck source=harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

values() { "$TOOLS/values" "$@"; }
tamper() { "$TOOLS/tamper" "$@" || fail "cannot tamper: $*"; }
rows() { values "$1" "$2" | wc -l; }
one_line() { equal "$(wc -l <"$1")" 1; }
absent() { [[ ! -e $1 ]] || fail "$1 exists"; }

# account LINE: that line of the energy account in ./stdout.
account() { sed -n "s/^ *$1  *\([^ ]*\) J$/\1/p" stdout; }

# caught TEXT TAMPERING...: the check fails good.h5 after that tampering.
caught() {
  cp good.h5 bad.h5
  tamper bad.h5 "${@:2}"
  expect 1 "$THUD" check bad.h5
  contains stderr "$1"
  lacks stdout Certified
}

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

# A damped box in 3D that lands on a corner.
cube_scene() {
  cat >cube.ini <<END
[body]
grid = 4 3 3
size = 0.4 0.3 0.3
center = 0 0.3 0
velocity = 0.5 -1 0.2
angle = 20
axis = 1 2 3
[material]
young = 1e5
poisson = 0.3
density = 1000
damping = 0.001
[floor]
friction = 0.3
[time]
dt = 0.01
steps = 20
END
}
