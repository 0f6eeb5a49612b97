#!/usr/bin/env bash
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=sweep_helpers.sh
source "$ROOT/tests/cli/sweep_helpers.sh"

# The block before it lands, where Backward Euler falls too far by exactly g t dt / 2.
FALL=("$BLOCK" "body.grid=2 2" solver.preset=converged time.duration=0.2)

write_triangle() {
  # shellcheck disable=SC2016
  printf '%s\n' '$MeshFormat' '2.2 0 8' '$EndMeshFormat' '$Nodes' 3 '1 0 0 0' '2 1 0 0' \
    "3 0 $2 0" '$EndNodes' '$Elements' 1 '1 2 0 1 2 3' '$EndElements' >"$1"
}

# A cube that falls freely for 0.2 s.
write_cube() {
  printf '%s\n' '[body]' 'grid = 2 2 2' 'size = 1 1 1' 'center = 0 0 0' 'material = pad' \
    '[material.pad]' \
    'young = 1e5' 'poisson = 0.3' 'density = 1000' '[floor]' 'contact = none' '[world]' \
    'gravity = 9.8' '[time]' 'dt = 0.02' 'steps = 10' 'integrator = backward-euler' >"$1"
}

test_lists_form_a_product_or_pair_up() {
  expect 0 "$THUD" sweep "$BALL" ball.mass=1,2 "ball.velocity=1 0, -2 0" -o a/b/out
  equal "$(column ball.mass a/b/out)" "1 1 2 2"
  equal "$(column velocity_x a/b/out)" "1 -2 1 -2"
  equal "$(column impacts a/b/out)" "9 9 9 9"
  expect 0 "$THUD" sweep "$BALL" ball.mass=1,2 "ball.velocity=(1,0),(3,0)" time.steps=5 --zip -o out
  equal "$(wc -l <out/summary.csv)" 3
  contains out/summary.csv '2,"(3,0)",5,mass-2_velocity-3_0_steps-5_'
  expect 2 "$THUD" sweep "$BALL" ball.mass=1,2 ball.radius=0.1,0.2,0.3 --zip -o out
}

test_a_case_has_the_bits_of_a_plain_run() {
  expect 0 "$THUD" sweep "$BLOCK" time.steps=60 material.young=2e5 -o out
  expect 0 "$THUD" run "$BLOCK" time.steps=60 material.young=2e5 -o plain.h5
  h5diff plain.h5 "out/$(cell file 1)" /position
}

test_a_dt_sweep_keeps_the_duration() {
  expect 0 "$THUD" sweep "$BALL" time.dt=0.5,0.01,0.004 -o out
  equal "$(column steps)" "8 400 1000"
  contains stdout "agree to rounding"
  lacks stderr note:
  sed 's/steps = 400/duration = 1.005/' "$BALL" >timed.ini
  expect 0 "$THUD" sweep timed.ini time.dt=0.005,0.001 -o out
  equal "$(column steps)" "201 1005"
}

test_errors_and_orders_match_the_closed_form() {
  expect 0 "$THUD" sweep "${FALL[@]}" time.dt=0.005,0.02,0.01,0.002 -o out
  near "$(cell rms_error 2)" 0.01764 1e-9 # 9.8 * 0.2 * (0.02 - 0.002) / 2
  near "$(cell max_error 3)" 0.00784 1e-9
  near "$(cell order 1)" 1 1e-6 # Against the finest case it would seem to be 1.4.
  near "$(cell order 4)" 1 1e-6 # The last ratio of steps is 2.5.
  contains stdout "observed order 1.00, settled"

  expect 0 "$THUD" run "${FALL[@]}" time.integrator=conserving time.dt=0.05 -o exact.h5
  expect 0 "$THUD" sweep "${FALL[@]}" time.dt=0.02,0.01 --reference exact.h5 -o out
  near "$(cell rms_error 1)" 0.0196 1e-9
  near "$(cell order 2)" 1 1e-6
  contains stdout "too few cases"
}

test_a_solid_has_errors_and_a_third_component() {
  write_cube cube.ini
  expect 0 "$THUD" sweep cube.ini "body.velocity=0 0 1,(0,0,-2)" time.dt=0.02,0.01,0.005 -o out
  contains out/summary.csv '"(0,0,-2)",0.005,velocity-0_0_-2_dt-0.005_'
  sed -i 's/"(0,0,-2)"/back/' out/summary.csv
  near "$(cell center_z 1)" 0.2 1e-9
  near "$(cell velocity_z 4)" -2 1e-9
  near "$(cell rms_error 1)" 0.0147 1e-9 # 9.8 * 0.2 * (0.02 - 0.005) / 2
  near "$(cell order 6)" 1 1e-6

  expect 0 "$THUD" run cube.ini "body.velocity=0 0 3" -o aside.h5
  expect 0 "$THUD" sweep cube.ini time.dt=0.02 --reference aside.h5 -o out
  near "$(cell max_error 1)" 0.6 1e-9 # All of it along z.
  expect 0 "$THUD" sweep "${FALL[@]}" time.dt=0.02 --reference aside.h5 -o out
  contains stdout "the meshes differ"
  equal "$(column center_z) $(column velocity_z)" "- -"
}

test_keys_of_named_sections_name_their_cases() {
  write_cube cube.ini
  local sweep=("$THUD" sweep cube.ini floor.contact=exact "body.center=0 0.5 0" -o out)
  expect 0 "${sweep[@]}" Material.Pad.Young=1e6,2e6 material.pad.damping=0,0.01
  equal "$(column material.pad.young)" "1e6 1e6 2e6 2e6"
  contains out/summary.csv pad.young-
  equal "$(cell viscous_loss 1)" 0
  near "$(cell viscous_loss 2)" "$("$TOOLS/values" "out/$(cell file 2)" /energy/viscous | tail -n 1)" 0
  [[ $(cell viscous_loss 2) != 0 ]] || fail "damping lost nothing"
  expect 0 "${sweep[@]}" material.pad.damping=1e-2 material.pad.young=2000000,3e6
  contains stderr "1 to run, 1 skipped"
}

test_a_mesh_is_swept_over_its_material() {
  write_triangle part.msh 1
  printf '%s\n' '[body]' 'mesh = part.msh' 'material = light' 'velocity = 2 0' '[time]' 'dt = 0.01' \
    'steps = 0' '[material.light]' 'young = 1e5' 'poisson = 0.3' 'density = 10' \
    '[material.heavy]' 'young = 1e5' 'poisson = 0.3' 'density = 30' >scene.ini
  expect 0 "$THUD" sweep scene.ini body.material=light,heavy -o out
  near "$(cell kinetic 1)" 10 1e-9
  near "$(cell kinetic 2)" 30 1e-9
  expect 0 "$THUD" sweep scene.ini body.material=light,heavy -o out
  contains stderr "0 to run, 2 skipped"
}

test_the_longest_case_starts_first() {
  write_cube cube.ini
  expect 0 "$THUD" sweep cube.ini time.steps=1 "body.grid=3 3 2,2 2 9" -j 1 -o out
  contains stderr "[1/2] ran grid-2_2_9"
}

test_each_group_has_its_own_errors() {
  expect 0 "$THUD" sweep "${FALL[@]}" time.dt=0.02,0.01 world.gravity=1,2 -o out
  near "$(cell rms_error 1)" 0.001 1e-9
  near "$(cell rms_error 2)" 0.002 1e-9
  contains stdout "time.dt at world.gravity=2:"
  test -s out/convergence.png
  lacks stderr gnuplot
}

test_stiffness_converges_to_exact_contact_only_when_stiff() {
  local drop=("$BLOCK" "body.grid=4 3" solver.preset=converged time.duration=0.7)
  expect 0 "$THUD" run "${drop[@]}" floor.contact=exact -o exact.h5
  expect 0 "$THUD" sweep "${drop[@]}" floor.stiffness=1e7,1e8,1e9 --reference exact.h5 -o out
  near "$(cell order 3)" 1 0.01
  expect 0 "$THUD" sweep "${drop[@]}" floor.stiffness=1e2,1e3,1e4 --reference exact.h5 -o out
  contains stdout "have not settled"
  expect 0 "$THUD" sweep "$BLOCK" floor.stiffness=1e7 time.steps=1 --reference exact.h5 -o out
  contains stdout "the meshes differ"
}

test_only_what_changed_runs_again() {
  cp "$BLOCK" scene.ini
  write_triangle part.msh 1
  local sweep=("$THUD" sweep scene.ini -o out body.mesh=part.msh time.steps=2)
  expect 0 "${sweep[@]}" body.spin=0.1,0.2
  expect 0 "$THUD" sweep scene.ini body.spin=0.3,2e-1,0.1 time.steps=2 body.mesh=part.msh -o out
  contains stderr "1 to run, 2 skipped"
  write_triangle part.msh 2
  expect 0 "${sweep[@]}" body.spin=0.1
  contains stderr "1 to run, 0 skipped"
  sed -i 's/young = 1e5/young = 2e5/' scene.ini
  expect 0 "${sweep[@]}" body.spin=0.1
  contains stderr "1 to run, 0 skipped"
  truncate -s 1000 "out/$(cell file 1)"
  expect 0 "${sweep[@]}" body.spin=0.1
  contains stderr "1 to run, 0 skipped"
}

test_a_failing_case_spares_the_others() {
  expect 1 "$THUD" sweep "$BLOCK" floor.contact=exact time.steps=2 "body.center=0 1,0 -9,0 x" -o out
  equal "$(column status)" "complete failed failed"
  contains out/summary.csv "below"
  contains stderr "case 3: override: body.center = 0 x"
}

test_unconverged_steps_and_inversions_are_pointed_out() {
  expect 0 "$THUD" sweep "$BLOCK" material.young=1e4 "body.grid=6 5" "body.center=0 3" -o out
  contains stderr "1 of the cases have unconverged steps"
  contains stderr "1 of the cases have inverted triangles"
}

test_bad_usage_starts_nothing() {
  local arguments
  for arguments in time.dtt=1,2 time.dt=0.01,1e-2 time.dt "" "time.dt=1,2 -j 0" \
    "time.dt=1,2 --reference none.h5" "ball.mass=1,2 --study time.dt" "time.dt=1,2 -- -p short" \
    "time.steps=$(seq -s , 400) ball.mass=$(seq -s , 400)"; do
    # shellcheck disable=SC2086
    expect 2 "$THUD" sweep "$BALL" $arguments -o out
    [[ ! -e out ]] || fail "'$arguments' made the folder"
  done
  touch out
  expect 2 "$THUD" sweep "$BALL" time.dt=1,2 -o out
}

test_odd_names_stay_text() {
  local name="=a \"b\" \`touch x\`,é.msh" folder="-o 'd' \`touch x\`"
  write_triangle "$name" 1
  expect 0 "$THUD" sweep "$BLOCK" "body.mesh=${name/,/\\,}" time.duration=0.1 time.dt=0.1,0.05 \
    "--output=$folder"
  contains "./$folder/summary.csv" "\"'=a \"\"b\"\" \`touch x\`,é.msh\","
  test -s "./$folder/convergence.png"
  equal "$(find . -name x)" ""
}

test_only_numbers_and_vectors_may_start_like_formulas() {
  expect 1 "$THUD" sweep "$BALL" time.steps=1 -o out \
    "ball.velocity=-1 +2,-1e-3  -.5,-1+2,-1 -2e,+1-1 2,--1,-,@x,=1,-inf"
  equal "$(cut -d , -f 2 out/summary.csv | tr '\n' '|')" \
    "ball.velocity|-1 +2|-1e-3  -.5|'-1+2|'-1 -2e|'+1-1 2|'--1|'-|'@x|'=1|'-inf|"
}

# cores_of PROCESS
cores_of() { sed -n 's/^Cpus_allowed_list:\s*//p' "/proc/$1/status"; }
has_checkpoints() { (($(compgen -G 'out/*.checkpoint/state*' | wc -l) == $1)); }

# cases_run_on CORES COUNT COMMAND...: under the command, COUNT cases run at once, each on CORES.
cases_run_on() {
  local cores=$1 count=$2 child
  shift 2
  rm -rf out
  "$@" "$THUD" sweep "$BLOCK" time.steps=1000000 output.every=1000 body.spin=1,2 -o out &>said &
  trap 'kill $! 2>/dev/null || true' EXIT
  await has_checkpoints "$count"
  equal "$(wc -w <"/proc/$!/task/$!/children")" "$count"
  for child in $(<"/proc/$!/task/$!/children"); do equal "$(cores_of "$child")" "$cores"; done
  kill -TERM $!
  ! wait $! || fail "an interrupted sweep succeeded"
}

test_cases_use_the_allowed_cores_however_openmp_binds() {
  local cores count binding
  cores=$(cores_of $$) count=$(("$("$TOOLS/cores")" > 1 ? 2 : 1))
  for binding in OMP_PROC_BIND=true OMP_PLACES=threads "GOMP_CPU_AFFINITY=${cores%%[-,]*}"; do
    cases_run_on "$cores" "$count" env "$binding"
  done
  cases_run_on "${cores##*[-,]}" 1 taskset -c "${cores##*[-,]}" env OMP_PROC_BIND=true
}

test_an_interrupted_case_resumes() {
  local sweep=("$THUD" sweep "$BLOCK" time.steps=3000 "body.spin=1,2" output.every=100 -j 1) status=0
  "${sweep[@]}" -o out >first 2>&1 &
  await compgen -G 'out/*.checkpoint/state*'
  kill -INT $!
  wait $! || status=$?
  equal "$status" 1
  equal "$(column status)" "interrupted missing"
  expect 0 "${sweep[@]}" -o out
  contains stderr "resumed spin-1"
  equal "$(column steps)" "3000 3000"
}

test_two_sweeps_cannot_share_a_folder() {
  mkdir out
  expect 2 flock out "$THUD" sweep "$BALL" ball.mass=1,2 -o out
  contains stderr "another sweep"
}

test_a_file_system_without_locks_stops_nothing() {
  local code
  for code in ENOLCK 524; do
    rm -rf out
    compile -shared -fPIC -o no_locks.so -x c - <<END
#include <errno.h>
int flock(int descriptor, int operation) { errno = $code; return -1; }
END
    mkdir out
    # The lock that is held shows that the sweep's own call was the one above.
    expect 0 flock out env LD_PRELOAD="$PWD/no_locks.so" \
      ASAN_OPTIONS="$ASAN_OPTIONS:verify_asan_link_order=0" "$THUD" sweep "$BALL" ball.mass=1,2 -o out
    equal "$(column status)" "complete complete"
  done
}

test_keys_lists_units_defaults_and_ranges() {
  expect 0 "$THUD" keys
  contains stdout "0 to below 0.5; required; for a body"
  contains stdout "[s] 0 to 10; default 5"
}

test_accents_keep_the_table_aligned() {
  write_triangle é.msh 1
  write_triangle e.msh 2
  expect 0 "$THUD" sweep "$BLOCK" body.mesh=é.msh,e.msh time.steps=1 -o out
  contains stdout "é.msh      complete"
  contains stdout "e.msh      complete"
}

run_tests
