#!/usr/bin/env bash
# The harnesses themselves: a test that fails or hangs is named, and fails the run.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

# shell_suite: makes tests/cli/test_inner.sh from the definitions on stdin.
shell_suite() {
  mkdir -p tests/cli
  printf '#!/usr/bin/env bash\nsource %q\n%s\nrun_tests\n' "$ROOT/tests/cli/harness.sh" "$(cat)" \
    >tests/cli/test_inner.sh
  chmod +x tests/cli/test_inner.sh
}

test_a_failed_command_fails_its_test() {
  shell_suite <<<'test_bad() { false; true; }; test_good() { true; }'
  expect 1 "$ROOT/tests/run" . 1 test_inner
  contains stdout "FAILED test_bad"
  equal "$(tail -n 1 stdout)" "1 passed, 1 failed"
}

test_numbers_are_compared_by_the_scale_of_their_line() {
  local other
  echo 'a 1000 0' >wanted
  same_numbers wanted <(echo 'a 1000.5 -5e-01') 1e-3
  for other in 'a 1002 0' 'a 1000 2' 'a nan 0' 'a 1000 -inf' 'b 1000 0' 'a 1000' $'a 1000 0\n' ''; do
    printf '%s' "${other:+$other$'\n'}" >actual
    ! (same_numbers wanted actual 1e-3) >/dev/null || fail "'$other' passes"
  done
}

test_a_shell_test_that_hangs_is_named_and_ended_with_its_children() {
  shell_suite <<END
test_hangs() { trap '' TERM; flock $(printf %q "$PWD/lock") sleep 1000; }
test_later() { true; }
END
  TEST_SECONDS=3 expect 1 "$ROOT/tests/run" . 1 test_inner
  contains stdout "TIMED OUT test_hangs after 3 s"
  equal "$(tail -n 1 stdout)" "1 passed, 1 failed"
  [[ -e lock ]] || fail "the child never started"
  flock --timeout 60 lock true
}

test_a_suite_that_hangs_outside_its_tests_is_named() {
  shell_suite <<<'exec sleep 1000'
  SUITE_SECONDS=1 expect 1 "$ROOT/tests/run" . 1 test_inner
  contains stdout "TIMED OUT test_inner after 1 s"
  equal "$(tail -n 1 stdout)" "0 passed, 1 failed"
}

test_a_unit_test_that_hangs_is_named() {
  cat >inner.c <<'END'
#include "harness.h"
#include <unistd.h>
static void ends(void) { CU_PASS(); }
static void hangs(void) { for (;;) pause(); }
SUITE(TEST(ends), TEST(hangs))
END
  mkdir tests
  # shellcheck disable=SC2046  # Flags are words.
  compile $("$ROOT/.tools/libraries" cflags cunit) -I"$ROOT/tests/unit" inner.c \
    "$ROOT/tests/unit/harness.c" $("$ROOT/.tools/libraries" libs cunit) -lm -o tests/test_inner
  TEST_SECONDS=2 expect 1 "$ROOT/tests/run" . 1 test_inner
  contains stdout "TIMED OUT hangs after 2 s"
  equal "$(tail -n 1 stdout)" "0 passed, 1 failed"
}

run_tests
