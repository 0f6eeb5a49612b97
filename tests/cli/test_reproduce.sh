#!/usr/bin/env bash
# make reproduce, in a copy of the project that reuses the programs under test.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

# The stamp of the compiler's flags is not refreshed, so that nothing is compiled again.
run_make() {
  env -u MAKEFLAGS -u BUILD make -j1 SUBMAKE='make --old-file=FORCE' --old-file=FORCE \
    INSTALL_PACKAGES=no VIDEO= VARIANT_FLAGS="$(grep -o -- '-fsanitize=[^ ]*' build/flags || true)" \
    CFLAGS=-O0 "$@"
}

# Figures are tested with thud plot. Here a stand-in for gnuplot saves their time.
prepare() {
  mkdir -p build data plots bin
  cp -a "$ROOT"/{Makefile,.tools,lib,experiments} .
  cp -a "$ROOT"/data/{claims.tsv,meshes} data
  cp -a "$ROOT"/plots/{*.*,report,reproduce} plots
  cp -a "$BUILD"/{flags,generated,obj,libthud.a,thud,reproduce} build
  printf '#!/bin/sh\necho image\n' >bin/gnuplot
  chmod +x bin/gnuplot
  PATH=$PWD/bin:$PATH run_make reproduce
}

REPRODUCED=$(mktemp -d)
trap 'rm -rf "$REPRODUCED"' EXIT
(cd "$REPRODUCED" && prepare >first.log 2>&1; echo $? >first.status)

copy_reproduced() {
  cp -a "$REPRODUCED/." .
  PATH=$PWD/bin:$PATH
}

# What make's last run made, apart from programs.
made() { grep -E '^(run|check|plot) ' stdout | sort | tr '\n' ' '; }

test_every_claim_is_reproduced() {
  copy_reproduced
  [[ $(cat first.status) == 0 ]] || fail "$(tail -n 100 first.log)"
  local rows=$(($(wc -l <data/claims.tsv) - 1))
  contains first.log "$rows of $rows claims reproduced"
  equal "$(grep -c '<td class="pass">' plots/out/index.html)" "$rows"
}

test_the_report_shows_every_figure_and_no_other() {
  copy_reproduced
  equal "$(grep -o 'src="[^"]*' plots/out/index.html | cut -c 6- | sort)" \
    "$(cd plots/out && printf '%s\n' */* | sort)"
}

test_a_changed_parameter_fails_and_shows_in_the_report() {
  copy_reproduced
  sed -i 's/^young = 1e5/young = 1.01e5/' experiments/scenes/block.ini
  expect 2 run_make reproduce
  grep -q 'Peak elastic energy.*MISS' stdout || fail "no miss: $(cat stdout)"
  grep -q 'Peak elastic energy.*MISS' plots/out/index.html || fail "the report hides the miss"
  grep -q 'Total mass.*pass' stdout || fail "the mass does not depend on the modulus"
}

test_a_changed_ball_fails() {
  copy_reproduced
  sed -i 's/^restitution = 0.65/restitution = 0.6501/' experiments/scenes/ball.ini
  expect 2 run_make verdicts
  grep -q 'Energy kept.*MISS' stdout || fail "no miss: $(cat stdout)"
}

test_a_value_must_round_to_the_digits_printed() {
  copy_reproduced
  for trial in 0:3235.67 0:3.2357e3 1:3235 1:3235.6 1:3.235e3; do
    sed "s/\t3236\t/\t${trial#*:}\t/" data/claims.tsv >table.tsv
    expect "${trial%:*}" build/reproduce/claims table.tsv data/out
  done
}

test_a_run_that_stops_short_misses() {
  copy_reproduced
  expect 0 build/thud run "$BLOCK" time.steps=0 -o data/out/block.h5
  expect 0 build/thud run "$BALL" time.steps=0 -o data/out/ball.h5
  expect 1 build/reproduce/claims data/claims.tsv data/out
}

test_table_and_measurements_must_match() {
  copy_reproduced
  grep -v '^tilt' data/claims.tsv >table.tsv
  expect 2 build/reproduce/claims table.tsv data/out
  contains stderr "no row 'tilt'"
  { cat data/claims.tsv && grep '^tilt' data/claims.tsv | sed 's/^/new_/'; } >table.tsv
  expect 2 build/reproduce/claims table.tsv data/out
  contains stderr "nothing measures the row 'new_tilt'"
}

test_every_trajectory_is_checked() {
  copy_reproduced
  local file
  for file in data/out/*.h5; do
    if build/thud info "$file" &>/dev/null; then contains first.log "check $file"; fi
  done
  truncate -s 3000 data/out/ring.h5
  expect 2 run_make verdicts
}

test_touching_a_script_redraws_only_its_figure() {
  copy_reproduced
  expect 0 run_make reproduce
  equal "$(made)" ""
  touch plots/residuals.gp
  expect 0 run_make reproduce
  equal "$(made)" "plot plots/out/block/residuals.png "
  touch plots/reproduce/clamp.gp
  expect 0 run_make reproduce
  equal "$(made)" "plot plots/out/ball/clamp.png "
}

test_a_deleted_figure_comes_back() {
  copy_reproduced
  rm plots/out/ball/motion.png
  expect 0 run_make reproduce
  equal "$(made)" "plot plots/out/ball/motion.png "
}

test_the_experiments_figures_are_drawn() {
  cp -a "$REPRODUCED/." .
  rm plots/out/ball/{clamp,projection}.png
  expect 0 run_make plots/out/ball/{clamp,projection}.png
  equal "$(cat stderr)" ""
  contains plots/out/ball/clamp.png PNG
  contains plots/out/ball/projection.png PNG
}

test_the_report_takes_in_proofs_and_studies() {
  copy_reproduced
  contains plots/out/index.html "make prove report"
  contains plots/out/index.html "make studies"
  mkdir build/proofs plots/out/studies
  printf 'theorem\treal\tFAILED\tf\tclause\ty < R & more\ngoals\treal\t6\t7\n' >build/proofs/summary.tsv
  echo '<h3>A study</h3>' >plots/out/studies/section.html
  expect 0 run_make report
  contains plots/out/index.html "y &lt; R &amp; more"
  contains plots/out/index.html '<td class="fail">FAILED'
  contains plots/out/index.html "6 of 7 real goals"
  contains plots/out/index.html "<h3>A study</h3>"
}

run_tests
