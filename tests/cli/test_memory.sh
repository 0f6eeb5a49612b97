#!/usr/bin/env bash
# Under any limit on memory, a run finishes or says that memory ran out. It neither hangs nor
# crashes. A sanitizer needs terabytes of addresses, so this suite uses the plain build.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

plain=$(realpath "$BUILD/..")
LIBRARIES=$("$ROOT/.tools/libraries" libs hdf5 openblas CHOLMOD)

# limited OPTION KILOBYTES COMMAND...
limited() (
  ulimit "$1" "$2"
  exec "${@:3}"
)

# What the loader and the libraries' constructors need before any code of thud's runs.
least_to_start() {
  local limit=2000
  until (limited "$1" $limit "$plain/thud" --version) &>/dev/null; do
    ((limit += 2000, limit < 1000000)) || fail "it never starts" >&2
  done 2>/dev/null
  echo $limit
}

# ends_well OPTION KILOBYTES COMMAND...: sets $status.
ends_well() {
  status=0
  limited "$@" >stdout 2>stderr || status=$?
  if ((status > 2)) || { ((status > 0)) && ! grep -q memory stderr; }; then
    fail "under ulimit $1 $2, exit status $status: ${*:3} $(cat stderr)"
  fi
}

# survives OPTION COMMAND...: from the least limit up. The steps straddle the sizes of a stack and
# of OpenBLAS's buffer. Sets $refusals; the last limit must be enough.
survives() {
  local least more status
  least=$(least_to_start "$1")
  refusals=0
  for more in 0 2 4 7 12 20 35 60 100 130 140 170 270 400 1200; do
    ends_well "$1" $((least + more * 1000)) "${@:2}"
    refusals=$((refusals + (status > 0)))
  done
  equal "$status" 0
}

block=("$plain/thud" run "$BLOCK" "body.center=0 -0.35" time.steps=2 -o a.h5)

test_a_small_block_runs_in_200_megabytes() {
  local least
  least=$(least_to_start -v)
  expect 0 limited -v $((least > 150000 ? least + 50000 : 200000)) "${block[@]}" "body.grid=30 30"
}

# The larger block is factored by CHOLMOD, which calls OpenBLAS.
test_the_command_under_a_limit_on_addresses() {
  survives -v "${block[@]}" "body.grid=30 30"
  survives -v "${block[@]}" "body.grid=150 150"
  ((refusals > 0)) || fail "no limit was tight"
}

# HDF5 crashes when some of its allocations fail, each within a narrow band of limits.
test_files_at_the_edge_of_memory() {
  local least more command words status
  least=$(least_to_start -v)
  expect 0 "${block[@]}" "body.grid=30 30"
  mv a.h5 whole.h5
  for ((more = 0; more < 12000; more += 200)); do
    ends_well -v $((least + more)) "${block[@]}" "body.grid=30 30"
    for command in check "export --series" "resume time.steps=3"; do
      rm -rf a.h5*
      cp whole.h5 a.h5
      read -ra words <<<"$command"
      ends_well -v $((least + more)) "$plain/thud" "${words[0]}" a.h5 "${words[@]:1}"
    done
  done
}

test_the_command_under_a_limit_on_data() {
  survives -d "${block[@]}" "body.grid=150 150"
  ((refusals > 0)) || fail "no limit was tight"
}

test_a_solid_under_a_limit_on_addresses() {
  survives -v "$plain/thud" run "$ROOT/tests/format-1/rubber.ini" "body.grid=12 12 12" \
    "body.size=1 1 1" "body.center=0 0.5 0" "body.velocity=0 -1 0" body.angle=0 \
    material.poisson=0.3 material.young=1e9 time.steps=1 -o a.h5
  ((refusals > 0)) || fail "no limit was tight"
}

test_more_threads_than_fit() {
  OMP_NUM_THREADS=16 OPENBLAS_NUM_THREADS=16 survives -v "${block[@]}" "body.grid=100 100"
}

test_a_program_with_the_shared_library() {
  compile -I"$ROOT/lib/include" "$ROOT/tests/tools/drop.c" "$plain/libthud.so.1" -o drop
  LD_LIBRARY_PATH=$plain${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} survives -v ./drop 150
  ((refusals > 0)) || fail "no limit was tight"
}

test_a_program_with_the_static_library() {
  # shellcheck disable=SC2086  # Flags are words.
  compile -I"$ROOT/lib/include" "$ROOT/tests/tools/drop.c" "$plain/public/libthud.a" $LIBRARIES \
    -fopenmp -lm -o drop
  survives -v ./drop 30
}

run_tests
