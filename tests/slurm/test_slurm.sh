#!/usr/bin/env bash
# shellcheck source=../cli/harness.sh
source "$(dirname "$0")/../cli/harness.sh"
# shellcheck source=../cli/sweep_helpers.sh
source "$ROOT/tests/cli/sweep_helpers.sh"

is_pending() { [[ $(squeue --noheader --jobs="$1" --format=%T) == PENDING ]]; }

test_arrays_within_the_limit_give_the_local_summary() {
  local sweep=("$THUD" sweep "$BLOCK" "time.dt=0.02,0.01,0.005,0.0025" time.duration=0.6)
  local folder="it's 100%j \$(touch x)" name
  expect 0 "${sweep[@]}" -o out
  expect 0 "${sweep[@]}" -o "$folder" --slurm -j 2 -- --comment "my own"
  contains stderr "with 3 cases"
  contains stderr "with 1 cases"
  scontrol show jobs >listing
  contains listing "Comment=my own"
  for name in file status center_y numerical_loss rms_error order; do
    equal "$(column "$name" "$folder")" "$(column "$name")"
  done

  rm "$folder/$(cell file 2)"
  expect 0 "${sweep[@]}" -o "$folder" --slurm
  contains stderr "1 to run, 3 skipped"
  equal "$(column order "$folder")" "$(column order)"
  expect 0 "${sweep[@]}" -o "$folder" --slurm
  lacks stderr submitted
}

test_a_failing_case_spares_the_others() {
  expect 1 "$THUD" sweep "$BLOCK" floor.contact=exact "body.center=0 1,0 -9" -o out --slurm
  equal "$(column status)" "complete failed"
  contains stderr "below"
}

test_an_option_that_sbatch_refuses_is_bad_usage() {
  expect 2 "$THUD" sweep "$BALL" ball.mass=1,2 -o out --slurm -- --partition=none
  contains stderr "invalid partition"
}

test_jobs_outlive_ctrl_c_and_are_not_submitted_twice() {
  local sweep=("$THUD" sweep "$BALL" "ball.mass=1,2" -o out --slurm)
  "${sweep[@]}" -- --hold &>first &
  await grep waiting first
  kill -INT $!
  ! wait $! || fail "an interrupted sweep succeeded"
  "${sweep[@]}" &>second &
  await grep waiting second
  scontrol release "$(tr -d '\n' <out/slurm-jobs)"
  wait $!
  lacks second submitted
  equal "$(column status)" "complete complete"
}

test_a_cancelled_case_resumes() {
  local sweep=("$THUD" sweep "$BLOCK" "body.grid=30 24" time.steps=2000 output.every=500 -o out --slurm)
  "${sweep[@]}" &>first &
  await compgen -G 'out/*.checkpoint/state*'
  scancel "$(tr -d '\n' <out/slurm-jobs)"
  ! wait $! || fail "a cancelled sweep succeeded"
  expect 0 "${sweep[@]}"
  contains out/grid*.log resuming
  equal "$(column steps)" 2000
}

test_a_requeued_task_resumes() {
  local sweep=("$THUD" sweep "$BLOCK" "body.grid=30 24" time.steps=2000 output.every=500 -o out --slurm)
  "${sweep[@]}" &>said &
  await compgen -G 'out/*.checkpoint/state*'
  local job
  job=$(<out/slurm-jobs)
  scontrol requeue "$job"
  await is_pending "$job"
  scontrol update JobId="$job" StartTime=now # Slurm would hold it back for two minutes.
  wait $!
  equal "$(grep -c submitted said)" 1
  contains out/grid*.log resuming
  equal "$(column steps)" 2000
}

test_quiet_options_and_filters_hide_no_job() {
  expect 0 env SQUEUE_STATES=FAILED SQUEUE_PARTITION=none SBATCH_WAIT=1 \
    "$THUD" sweep "$BALL" ball.mass=1,2 -o out --slurm -- --quiet -OQ --begin=now+3
  contains stderr "waiting for 2 cases"
  equal "$(column status)" "complete complete"
}

run_tests
