#!/usr/bin/env bash
# Nothing is lost: extension, Ctrl-C, kills, a full disk, readers and rivals.
# shellcheck source=files.sh
source "$(dirname "$0")/files.sh"

quietly() { "$THUD" "$@" &>quiet || fail "$* failed: $(cat quiet)"; }
ENDLESS=(time.steps=1000000000 output.every=1000000)

# extends STOP END SCENE OVERRIDE...
extends() {
  quietly run "${@:3}" time.steps="$2" -o whole.h5
  quietly run "${@:3}" time.steps="$1" -o parts.h5
  quietly resume parts.h5 time.steps="$2"
  same_data whole.h5 parts.h5
  equal "$("$THUD" info parts.h5 --scene)" "$("$THUD" info whole.h5 --scene)"
  absent parts.h5.checkpoint
}

test_an_extended_body_has_the_bits_of_one_run() {
  extends 55 130 "$BLOCK"
  extends 55 80 "$BLOCK" floor.contact=exact floor.friction=0.3 body.angle=9 output.every=7
  extends 55 62 "$BLOCK" time.integrator=conserving "body.grid=24 20" output.every=20
}

test_an_extended_ball_has_the_bits_of_one_run() {
  hand_scene
  extends 50 400 hand.ini
  extends 31 400 hand.ini output.every=7
  extends 9000 20000 "$BALL" ball.restitution=1
}

test_checkpoints_do_not_alter_the_result() {
  quietly run "$BLOCK" floor.contact=exact "body.grid=24 20" time.steps=70 -o few.h5
  quietly run "$BLOCK" floor.contact=exact "body.grid=24 20" time.steps=70 \
    output.checkpoint=0.001 -o many.h5
  same_data few.h5 many.h5
}

test_threads_and_a_limit_on_file_size_alter_and_lose_nothing() {
  local scene=("$BLOCK" floor.contact=exact "body.grid=40 30" "body.center=0 -0.34" time.steps=12)
  OMP_NUM_THREADS=1 quietly run "${scene[@]}" -o one.h5
  export OMP_NUM_THREADS=2
  quietly run "${scene[@]}" -o two.h5
  same_data one.h5 two.h5
  expect 1 bash -c 'ulimit -f 900; exec "$@"' - "$THUD" run "${scene[@]}" -o cut.h5
  contains stderr "File too large"
  quietly resume cut.h5 output.checkpoint=0.02
  same_data one.h5 cut.h5
}

test_resume_needs_neither_the_scene_nor_the_mesh() {
  cp "$BLOCK" scene.ini
  # shellcheck disable=SC2016
  printf '%s\n' '$MeshFormat' '2.2 0 8' '$EndMeshFormat' '$Nodes' 3 '1 0 0 0' '2 1 0 0' '3 0 1 0' \
    '$EndNodes' '$Elements' 1 '1 2 0 1 2 3' '$EndElements' >part.msh
  quietly run scene.ini body.mesh=part.msh time.steps=60 -o whole.h5
  quietly run scene.ini body.mesh=part.msh time.steps=5 -o parts.h5
  rm scene.ini part.msh
  expect 2 "$THUD" resume parts.h5 body.mesh=other.msh
  quietly resume parts.h5 time.duration=0.6
  same_data whole.h5 parts.h5
  quietly check parts.h5
}

test_resume_says_what_it_will_not_do() {
  expect 2 "$THUD" resume a.h5
  contains stderr "no checkpoint"
  absent a.h5.checkpoint
  quietly run "$BALL" -o a.h5
  cp a.h5 before
  expect 0 "$THUD" resume a.h5
  contains stderr "no checkpoint"
  expect 2 "$THUD" resume a.h5 time.steps=10
  contains stderr "at step 400"
  expect 2 "$THUD" resume a.h5 time.dt=0.02
  contains stderr "can change only"
  cmp a.h5 before
  absent a.h5.checkpoint
}

test_ctrl_c_closes_a_valid_file() {
  local signal steps
  for signal in INT TERM; do
    start "$THUD" run "$BLOCK" "${ENDLESS[@]}" -o a.h5
    await test -e a.h5.checkpoint/partial -a -e a.h5.checkpoint/state.h5
    kill -$signal "$pid"
    finish 1
    contains background interrupted
    absent a.h5.checkpoint
    expect 0 "$THUD" check a.h5
    contains stdout "status is interrupted"
  done
  steps=$(($(values a.h5 /step -1) + 60))
  quietly resume a.h5 time.steps=$steps
  quietly run "$BLOCK" "${ENDLESS[1]}" time.steps=$steps -o whole.h5
  same_data a.h5 whole.h5
}

test_a_checkpoint_wins_over_an_older_file() {
  quietly run "$BLOCK" time.steps=2 -o a.h5
  start "$THUD" run "$BALL" "${ENDLESS[@]}" -o a.h5
  await test -e a.h5.checkpoint/state.h5
  kill -9 "$pid"
  finish 137
  expect 0 "$THUD" info a.h5
  contains stderr unfinished
  quietly resume a.h5 time.steps=400
  equal "$(rows a.h5 /impacts/time)" 9
}

test_an_extension_no_longer_needs_the_file() {
  quietly run "$BALL" "${ENDLESS[1]}" -o a.h5
  start "$THUD" resume a.h5 "${ENDLESS[0]}"
  await test -e a.h5.checkpoint/state.h5
  kill -9 "$pid"
  finish 137
  echo overwritten >a.h5
  quietly resume a.h5 time.steps=500
  quietly check a.h5
}

test_a_damaged_checkpoint_is_refused_before_any_work() {
  start "$THUD" run "$BALL" "${ENDLESS[@]}" output.checkpoint=0.01 -o a.h5
  await test -e a.h5.checkpoint/frames-1.h5
  kill -9 "$pid"
  finish 137
  truncate --size=2000 a.h5.checkpoint/frames-0.h5
  expect 2 "$THUD" resume a.h5
  contains stderr frames-0.h5
  expect 0 "$THUD" run "$BALL" -o a.h5
  contains stderr "replaced the checkpoint"
  absent a.h5.checkpoint
}

test_a_second_run_on_one_output_is_refused() {
  start "$THUD" run "$BALL" "${ENDLESS[@]}" -o a.h5
  await test -e a.h5.checkpoint/state.h5
  expect 2 "$THUD" run "$BLOCK" -o ./a.h5
  contains stderr "another run"
  expect 2 "$THUD" resume a.h5
  contains stderr "another run"
  kill "$pid"
  finish 1
  expect 0 "$THUD" info a.h5
  contains stdout "[ball]"
}

test_a_reader_keeps_the_file_that_it_opened() {
  quietly run "$BALL" -o a.h5
  cp a.h5 before
  exec 3<a.h5
  flock --shared 3 # As HDF5 does.
  quietly resume a.h5 time.steps=500
  quietly run "$BLOCK" time.steps=3 -o a.h5
  cmp - before <&3
  quietly check a.h5
}

# with_space KIB COMMAND...: lets it write that much to ./disk. Where a file system cannot be
# mounted, a limit on the size of a file stands in for it.
with_space() {
  if mountpoint --quiet disk; then
    mount -o remount,size=$(($(du -sk disk | cut -f 1) + $1))k disk
    "${@:2}" || local status=$?
    mount -o remount,size=64m disk
    return "${status:-0}"
  fi
  (ulimit -f "$1" && exec "${@:2}")
}

fill_the_disk() {
  local space
  quietly run "$BLOCK" -o whole.h5
  quietly run "$BALL" -o old.h5
  cp old.h5 disk/a.h5
  expect 1 with_space 8 "$THUD" run "$BLOCK" -o disk/a.h5
  contains stderr "cannot write disk/a.h5"
  equal "$(ls disk)" a.h5
  for space in 100 500 1000; do
    cp old.h5 disk/a.h5
    expect 1 with_space "$space" "$THUD" run "$BLOCK" output.checkpoint="$1" -o disk/a.h5
    grep -qE "(No space left on device|File too large); the checkpoint" stderr || fail "$(cat stderr)"
    contains stderr "note: 131 frames need about"
    equal "$(grep -vc note: stderr)" 1
    cmp old.h5 disk/a.h5
    quietly resume disk/a.h5 output.checkpoint=5
    cp disk/a.h5 resumed.h5
    same_data resumed.h5 whole.h5
  done
}

test_a_full_disk_loses_nothing() {
  mkdir disk
  if unshare --map-root-user --mount mount -t tmpfs tmpfs disk 2>/dev/null; then
    unshare --map-root-user --mount bash -euo pipefail -c "$(declare -f)
      mount -t tmpfs tmpfs disk; fill_the_disk 5; fill_the_disk 0.01"
  else
    fill_the_disk 5
    fill_the_disk 0.01
  fi
}

test_resume_takes_the_name_of_the_checkpoint() {
  start "$THUD" run "$BLOCK" "${ENDLESS[@]}" -o a.h5
  await test -e a.h5.checkpoint/state.h5
  kill -KILL "$pid"
  finish 137
  quietly resume a.h5.checkpoint/ time.steps=3
  quietly check a.h5
  absent a.h5.checkpoint
}

run_tests
