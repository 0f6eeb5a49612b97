#!/usr/bin/env bash
# How the build finds its libraries, against stand-ins for other installations of CHOLMOD.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

libraries() { "$ROOT/.tools/libraries" "$@"; }

# installation NAME MAJOR: one laid out as SuiteSparse 7 is.
installation() {
  mkdir -p "$1"/{include/suitesparse,lib/pkgconfig}
  printf '%s\n' "#define CHOLMOD_MAIN_VERSION $2" '#define CHOLMOD_SUB_VERSION 0' \
    'int cholmod_version(int version[3]);' >"$1/include/suitesparse/cholmod.h"
  compile -shared -fPIC -Wl,-soname,"libcholmod.so.$2" -o "$1/lib/libcholmod.so.$2" -x c - \
    <<<"int cholmod_version(int v[3]) { v[1] = v[2] = 0; return v[0] = $2; }"
  ln -sf "libcholmod.so.$2" "$1/lib/libcholmod.so"
  printf '%s\n' 'Name: CHOLMOD' 'Description: A stand-in' "Version: $2" \
    "Cflags: -I$PWD/$1/include/suitesparse" "Libs: -L$PWD/$1/lib -lcholmod" \
    >"$1/lib/pkgconfig/CHOLMOD.pc"
}

headers_of() { export CPPFLAGS="-isystem $PWD/$1/include ${CPPFLAGS:-}"; }
code_of() { export LDFLAGS="-L$PWD/$1/lib -Wl,-rpath,$PWD/$1/lib ${LDFLAGS:-}"; }
build() { plain_make -C "$ROOT" BUILD="$PWD/build" "$@" "$PWD/build/obj/lib/base/pool.o"; }

test_pkg_config_gives_both_headers_and_code() {
  installation a 91
  export PKG_CONFIG_PATH=$PWD/a/lib/pkgconfig CPPFLAGS=''
  equal "$(libraries cflags CHOLMOD)" "-isystem $PWD/a/include/suitesparse"
  equal "$(libraries libs CHOLMOD)" "-L$PWD/a/lib -lcholmod"
}

test_the_flags_come_before_pkg_config() {
  installation a 91
  installation b 92
  export PKG_CONFIG_PATH=$PWD/a/lib/pkgconfig:${PKG_CONFIG_PATH:-}
  headers_of b
  code_of b
  expect 0 libraries versions
  contains stdout "92 0"
  expect 0 libraries match
  equal "$(CPPFLAGS=-I$PWD/b/include libraries cflags CHOLMOD)" "-isystem $PWD/b/include/suitesparse"
}

test_the_headers_of_one_version_and_the_code_of_another_stop_the_build() {
  installation a 91
  installation b 92
  headers_of a
  code_of b
  expect 2 build
  contains stderr "headers of CHOLMOD are version 91.0, but its library is 92.0"
  lacks stdout "cc "
}

test_a_probe_uses_the_flags() {
  expect 0 libraries has gsl
  CPPFLAGS="-include missing.h" expect 1 libraries has gsl
  LDFLAGS=-lmissing expect 1 libraries has gsl
}

# builds_once MAKE_ARGUMENT...
builds_once() {
  expect 0 build "$@"
  contains stdout "cc lib/base/pool.c"
  expect 0 build "$@"
  lacks stdout "cc lib/base/pool.c"
}

test_a_new_flag_or_version_rebuilds() {
  installation a 91
  headers_of a
  code_of a
  builds_once
  CPPFLAGS+=" -DNAME='\"two words\"'"
  builds_once
  builds_once LDFLAGS="$LDFLAGS -Wl,-z,now"
  builds_once
  installation a 92
  builds_once
}

run_tests
