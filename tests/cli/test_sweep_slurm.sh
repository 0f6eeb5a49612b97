#!/usr/bin/env bash
# thud sweep --slurm, against stand-ins for Slurm's commands. `make test-slurm` uses a real Slurm.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"
# shellcheck source=sweep_helpers.sh
source "$ROOT/tests/cli/sweep_helpers.sh"

# From here on the PATH is one folder that holds no real Slurm program, so none can be reached.
use_stand_ins() {
  local program
  export QUEUE=$PWD/queue
  mkdir -p bin queue/home queue/far
  echo 1001 >queue/home/size
  echo 2 >queue/far/size
  for program in awk bash cat cp cut grep head rm sed sh sleep stat touch; do
    ln -s "$(type -P $program)" bin/
  done
  for program in sbatch squeue scontrol; do ln -s "$ROOT/tests/slurm/stand-in" bin/$program; done
  PATH=$PWD/bin
  trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
}

BALLS=("$BALL" "ball.mass=1,2,3" time.steps=5)
LONG=("$BLOCK" time.steps=3000 output.every=100 output.checkpoint=0.05)

# submit ARGUMENT...: starts a sweep, and stops it once it waits for its jobs.
submit() {
  rm -f said
  "$THUD" sweep -o out --slurm "$@" &>said &
  await grep -E 'waiting|thud:|not complete' said
  contains said waiting
  kill -TERM $!
  ! wait $! || fail "an interrupted sweep succeeded"
}

# gather ARGUMENT...: runs the queued tasks, and then the sweep, which must have nothing to submit.
gather() {
  local task
  for task in queue/*/[0-9]*_*; do
    bash "$task"
    rm "$task"
  done
  expect 0 "$THUD" sweep -o out --slurm "$@"
  lacks stderr submitted
}

submissions() { grep -c ^sbatch queue/calls; }

test_jobs_on_another_cluster_are_not_submitted_twice() {
  use_stand_ins
  local choice
  for choice in --clusters=far "--clusters far" --cluster=far -Mfar "-M home,far"; do
    rm -rf out queue/calls
    # shellcheck disable=SC2086
    submit "${BALLS[@]}" -- $choice
    contains said "waiting for 3 cases"
    contains said "with 2 cases" # The limit of that cluster, not of the local one.
    submit "${BALLS[@]}"
    equal "$(submissions)" 2
    gather "${BALLS[@]}"
    equal "$(column status)" "complete complete complete"
  done
}

test_variables_that_choose_a_cluster_hide_no_job() {
  use_stand_ins
  SBATCH_CLUSTERS=far submit "${BALLS[@]}"
  submit "${BALLS[@]}"
  gather "${BALLS[@]}"
  rm -r out
  SLURM_CLUSTERS=home,far submit "${BALLS[@]}"
  SLURM_CLUSTERS=home submit "${BALLS[@]}"
  gather "${BALLS[@]}"
  rm -r out
  submit "${BALLS[@]}"
  SLURM_CLUSTERS=far submit "${BALLS[@]}"
  equal "$(submissions)" 5
}

test_a_job_of_the_same_number_elsewhere_is_not_awaited() {
  use_stand_ins
  submit "${BALLS[@]}" -- -M far
  touch queue/home/101_0
  submit "${BALLS[@]}"
  contains said "waiting for 3 cases"
}

test_filters_of_squeue_hide_no_job() {
  use_stand_ins
  export SQUEUE_PARTITION=other SQUEUE_STATES=R
  submit "${BALLS[@]}"
  submit "${BALLS[@]}"
  equal "$(submissions)" 1
}

test_a_quiet_or_waiting_sbatch_is_no_refusal() {
  use_stand_ins
  local option
  echo "3 days until maintenance" >queue/banner
  for option in --quiet --qui -Q --wait -W -HQ; do
    rm -rf out queue/home/*_*
    SBATCH_WAIT=1 submit "${BALLS[@]}" -- "$option" --comment=Q -JQueue
    contains said "waiting for 3 cases"
  done
  contains queue/calls " -H --comment=Q -JQueue "
}

test_an_sbatch_that_names_no_job_is_not_called_a_refusal() {
  use_stand_ins
  touch queue/mute
  expect 1 "$THUD" sweep "${BALLS[@]}" -o out --slurm
  contains stderr "named no job"
}

test_a_cluster_that_does_not_exist_is_named() {
  use_stand_ins
  expect 2 "$THUD" sweep "${BALLS[@]}" -o out --slurm -- -M nowhere
  contains stderr "none named nowhere"
}

test_nothing_is_submitted_while_the_queue_cannot_be_read() {
  use_stand_ins
  submit "${BALLS[@]}" -- -M far
  touch queue/far/down
  expect 1 "$THUD" sweep "${BALLS[@]}" -o out --slurm
  contains stderr "squeue fails"
  equal "$(submissions)" 2
}

# preempt SIGNAL: starts the one queued task, and ends it after its first checkpoint.
preempt() {
  bash queue/home/*_0 &
  await compgen -G 'out/*.checkpoint/frames-0.h5'
  kill "-$1" $!
  ! wait $! 2>/dev/null || fail "the task ended before its preemption"
}

test_a_requeued_task_resumes() {
  use_stand_ins
  local signal
  for signal in KILL TERM; do
    rm -rf out
    submit "${LONG[@]}"
    preempt $signal
    gather "${LONG[@]}"
    contains out/steps*.log resuming
    equal "$(column steps)" 3000
  done
}

test_a_requeued_task_leaves_a_finished_case_alone() {
  use_stand_ins
  submit "$BALL" time.steps=5
  bash queue/home/101_0
  local before
  before=$(stat -c '%i %y' out/*.h5)
  gather "$BALL" time.steps=5
  equal "$(stat -c '%i %y' out/*.h5)" "$before"
}

test_a_task_does_not_resume_the_checkpoint_of_other_settings() {
  use_stand_ins
  submit "${LONG[@]}"
  preempt KILL
  rm queue/home/101_0
  sed 's/young = 1e5/young = 2e5/' "$BLOCK" >stiffer.ini
  submit stiffer.ini "${LONG[@]:1}"
  gather stiffer.ini "${LONG[@]:1}"
  equal "$(echo out/*.log)" "out/$(column file | sed 's/h5$/log/')"
  lacks out/steps*.log resuming
}

run_tests
