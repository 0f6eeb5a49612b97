#!/usr/bin/env bash
# The package set-up, against stand-ins for apt-get, sudo and id.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

# A machine with only the tools that the script needs, on which the user has the given id.
machine() {
  mkdir bin
  for tool in bash env sort touch; do ln -s "$(command -v "$tool")" bin; done
  printf 'one present true\none absent test -e installed\ntwo unasked false\n' >table
  stand_in id "echo $1"
}

stand_in() {
  printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
  chmod +x "bin/$1"
}

with_apt() {
  # shellcheck disable=SC2016
  stand_in apt-get 'echo "$*" >>calls; [ "$1" = update ] || touch installed'
}

require() { PATH=$PWD/bin PACKAGE_TABLE=table INSTALL_PACKAGES=${2:-yes} "$ROOT/.tools/require" "$1"; }

test_only_what_is_missing_is_installed_and_only_once() {
  machine 0
  with_apt
  expect 0 require one
  contains stderr 'apt-get install --yes --no-install-recommends absent'
  expect 0 require one
  equal "$(cat calls)" $'update\ninstall --yes --no-install-recommends absent'
}

test_a_user_goes_through_sudo() {
  machine 1000
  with_apt
  expect 1 require one
  contains stderr 'As root, run: apt-get install absent'
  stand_in sudo 'touch sudo-ran; "$@"'
  expect 0 require one
  [[ -e sudo-ran && -e installed ]] || fail "sudo did not install"
}

test_without_apt_or_consent_the_missing_are_listed() {
  machine 0
  expect 1 require one
  contains stderr 'names): absent'
  with_apt
  expect 1 require one no
  contains stderr 'names): absent'
  [[ ! -e calls ]] || fail "apt-get ran"
}

test_a_package_that_does_not_help_is_an_error() {
  machine 0
  with_apt
  expect 1 require two
  contains stderr 'still not found: unasked'
}

run_tests
