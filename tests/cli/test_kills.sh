#!/usr/bin/env bash
# After kill -9 at any moment, resume gives the bits of an unbroken run.
# shellcheck source=files.sh
source "$(dirname "$0")/files.sh"

microseconds() { echo "${EPOCHREALTIME/[.,]/}"; }

# survives KILLS SCENE OVERRIDE...: kills the run and its resumptions, over and over. Checkpoints
# are so close that most kills land inside one, or inside the final merge.
survives() {
  local run=(run "${@:2}" output.checkpoint=0.002) kills=0 began span delay
  "$THUD" run "${@:2}" -o whole.h5 &>/dev/null
  "$THUD" run "$BALL" time.steps=1 -o older.h5 >/dev/null
  began=$(microseconds)
  "$THUD" "${run[@]}" -o a.h5 &>/dev/null
  span=$(($(microseconds) - began))
  rm a.h5
  while ((kills < $1)); do
    if [[ -e a.h5.checkpoint/state.h5 ]]; then
      start "$THUD" resume a.h5
    else
      start "$THUD" "${run[@]}" -o a.h5
    fi
    delay=$((RANDOM * span / 50000))
    sleep "$((delay / 1000000)).$(printf %06d $((delay % 1000000)))"
    kill -9 "$pid" 2>/dev/null || true
    finish 0 137
    grep -q complete background || kills=$((kills + 1))
    if [[ -e a.h5 ]] && ! cmp -s a.h5 older.h5; then
      expect 0 "$THUD" resume a.h5
      same_data a.h5 whole.h5
      absent a.h5.checkpoint
      rm a.h5
      ((RANDOM % 2)) || cp older.h5 a.h5
    fi
  done
  [[ -e a.h5.checkpoint/state.h5 ]] || return 0
  expect 0 "$THUD" resume a.h5
  same_data a.h5 whole.h5
}

test_a_body_survives_70_kills() {
  RANDOM=1
  survives 70 "$BLOCK" floor.contact=exact floor.friction=0.2 body.angle=15 "body.grid=6 5" \
    "body.center=0 -0.2" time.steps=50 output.every=3
}

test_a_body_in_3d_survives_20_kills() {
  RANDOM=3
  cube_scene
  survives 20 cube.ini output.every=3 output.compression=1
}

test_a_ball_survives_30_kills() {
  RANDOM=2
  hand_scene
  survives 30 hand.ini ball.restitution=0.99 time.dt=0.001 time.steps=50000 output.every=7
}

run_tests
