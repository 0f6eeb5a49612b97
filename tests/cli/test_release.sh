#!/usr/bin/env bash
# Programs written for release 1.0.0, and those already compiled, keep working.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

release=$ROOT/tests/release-1.0.0

test_sizes_offsets_and_constants_are_unchanged() {
  compile -std=c11 -I"$release/include" "$release/layout.c" -o old
  compile -std=c11 -I"$ROOT/lib/include" "$release/layout.c" -o new
  expect 0 ./old
  contains stdout "thud_settings.dt: double, 8 bytes at"
  ./new | diff stdout -
}

# C refuses to declare a function or a typedef again with another type.
test_every_function_keeps_its_type() {
  {
    echo '#include <thud/thud.h>'
    sed -n '/^\(THUD_API\|typedef int\) /{:more; /;/!{N; b more}; p}' "$release"/include/thud/*.h
  } >declarations.c
  equal "$(grep -c ^THUD_API declarations.c)" "$(wc -l <"$release/symbols")"
  compile -std=c11 -I"$ROOT/lib/include" -fsyntax-only declarations.c
}

test_every_symbol_is_still_exported() {
  nm --dynamic --defined-only --format=just-symbols "$BUILD/libthud.so.1" >exported
  ! grep -vxFf exported "$release/symbols" || fail "those are gone"
}

test_the_program_calls_every_function() {
  nm --undefined-only --format=just-symbols "$BUILD/tests/program-1.0.0" | grep ^thud_ |
    LC_ALL=C sort | diff "$release/symbols" -
}

test_the_program_prints_what_it_printed() {
  cp "$ROOT"/tests/format-1/{every-step.ini,crossed.msh} .
  expect 0 "$BUILD/tests/program-1.0.0"
  same_numbers "$release/program.expected" stdout 1e-8
}

run_tests
