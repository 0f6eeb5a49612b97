#!/usr/bin/env bash
# The scenes of tests/cases: small stiff parts with long steps, and steel that spins.
# shellcheck source=files.sh
source "$(dirname "$0")/files.sh"

finishes() {
  expect 0 "$THUD" run "$ROOT/tests/cases/$1.ini" -o run.h5 "${@:2}"
  contains stdout "status       complete"
  expect 0 "$THUD" check run.h5
}

test_a_spinning_grain_of_aluminium_lands_with_high_friction() { finishes aluminium; }

test_a_sliver_of_nylon_hits_stiff_springs() { finishes nylon; }

test_two_pieces_of_steel_bounce_on_stiff_springs() { finishes steel output.every=60; }

# angular_momentum FRAME: about the origin, which the centre of mass does not leave.
angular_momentum() {
  paste <(values run.h5 /mesh/mass) <(values run.h5 /position | sed -n "$1p" | xargs -n 2) \
    <(values run.h5 /velocity | sed -n "$1p" | xargs -n 2) |
    awk '{ sum += $1 * ($2 * $5 - $3 * $4) } END { printf "%.17g", sum }'
}

test_a_steel_square_keeps_its_spin_and_only_its_true_stress() {
  finishes spin "body.center=0 0" floor.contact=none time.dt=0.01 time.duration=2 output.every=200
  near "$(angular_momentum 1)" 2.808 1e-12
  near "$(angular_momentum 2)" 2.808 1e-11
  # The true stress is of the order of rho w^2 r^2, which is 16 kPa.
  near "$(values run.h5 /stress | tail -n 1 | xargs -n 1 | sort -g | tail -n 1)" 16e3 14e3
}

run_tests
