#!/usr/bin/env bash
# Every release must open, check and resume the files in tests/format-1. Never write them anew.
# shellcheck source=files.sh
source "$(dirname "$0")/files.sh"

# still_works NAME FRAMES: the stored frames keep their bits; the new ones need only pass.
still_works() {
  cp "$ROOT/tests/format-1/$1.h5" a.h5
  chmod u+w a.h5
  expect 0 "$THUD" info a.h5
  contains stdout "format version 1"
  expect 0 "$THUD" check a.h5
  contains stdout "all $2 frames pass"
  values a.h5 /position | sed '$d' >before # The last frame is off the grid of output.every.
  expect 0 "$THUD" resume a.h5 time.steps=60
  values a.h5 /position | sed -n "1,$(($2 - 1))p" | cmp - before
  equal "$(values a.h5 /step -1)" 60
  expect 0 "$THUD" check a.h5
}

test_a_ball_of_version_1_still_works() {
  still_works ball 14
  near "$(values a.h5 /impacts/time 0)" 0.63855085681410 1e-12
  equal "$(values a.h5 /hand/action | xargs)" "0 1 2"
}

test_a_body_of_version_1_still_works() {
  still_works body 6
  equal "$(values a.h5 /position 0 | cut -d ' ' -f 1-2)" "-0.25 -0.55000000000000004"
}

run_tests
