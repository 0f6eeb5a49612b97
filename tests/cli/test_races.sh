#!/usr/bin/env bash
# The command under ThreadSanitizer. In that build a parallel loop never falls back to one thread.
# shellcheck source=files.sh
source "$(dirname "$0")/files.sh"

races=$BUILD/../races
export OMP_WAIT_POLICY=passive

# An older ThreadSanitizer cannot place its shadow among a newer kernel's random addresses.
fixed_addresses=(setarch --addr-no-randomize)
"${fixed_addresses[@]}" true 2>/dev/null || fixed_addresses=()

# watched THREADS PROGRAM ARGUMENT...
watched() { OMP_NUM_THREADS=$1 "${fixed_addresses[@]}" "$races/$2" "${@:3}"; }

test_a_planted_race_is_caught() {
  expect 99 watched 3 tests/tools/race shared
  contains stderr "data race"
  contains stderr add_to_first
}

test_openmp_itself_gives_no_report() {
  expect 0 watched 3 tests/tools/race apart
  equal "$(cat stdout stderr)" 5350
}

# has_no_race OVERRIDE...: a run on three threads is clean, and has the bits of a run on one. Each
# thread announces itself, which shows that the mesh was large enough to be shared out.
has_no_race() {
  local run=(run "$ROOT/tests/format-1/friction.ini" body.angle=0 time.steps=1 output.every=1
    output.checkpoint=0 "$@")
  OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT='thread %n' \
    expect 0 watched 3 thud "${run[@]}" -o three.h5
  contains stderr "thread 2"
  expect 0 watched 1 thud "${run[@]}" -o one.h5
  same_data one.h5 three.h5
}

plane=("body.grid=100 62" "body.center=0 0.05" "floor.normal=0 1")

test_exact_contact_with_friction() {
  has_no_race "${plane[@]}"
  expect 0 watched 3 thud resume three.h5 time.steps=2
  expect 0 watched 3 thud check three.h5
}

test_damped_rubber_on_springs_with_the_conserving_integrator() {
  has_no_race "${plane[@]}" floor.contact=penalty floor.stiffness=1e5 floor.friction=0 \
    material.poisson=0.45 material.damping=1e-4 time.integrator=conserving time.dt=1e-4
}

test_a_solid() {
  has_no_race "body.grid=250 5 5" "body.size=5 0.1 0.1" "body.center=0 0.05 0" \
    "body.velocity=0 -0.5 0" "floor.normal=0 1 0" floor.friction=0
}

run_tests
