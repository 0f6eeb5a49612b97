#!/usr/bin/env bash
# Packs the tarball, installs from it, removes the sources, and then uses only the installed copy.
# shellcheck source=harness.sh
source "$(dirname "$0")/harness.sh"

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
prefix=$stage/opt/thud

install_from_tarball() {
  plain_make -C "$ROOT" dist BUILD="$stage/dist" &&
    tar -C "$stage/dist" -xf "$stage"/dist/thud-*.tar.gz &&
    plain_make -C "$stage"/dist/thud-*/ install CFLAGS=-O0 PREFIX=/opt/thud DESTDIR="$stage" &&
    tar -tf "$stage"/dist/thud-*.tar.gz >"$stage/listing" &&
    rm -rf "$stage/dist"
}
install_from_tarball >"$stage/log" 2>&1 || fail "cannot install: $(tail -n 20 "$stage/log")"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig PKG_CONFIG_SYSROOT_DIR=$stage

declared_in() {
  cat "$@" | tr '\n' ' ' | grep -oE 'THUD_API [a-z0-9_ *]+\(' | grep -oE 'thud_[a-z0-9_]+\(' |
    tr -d '(' | sort
}

test_the_tarball_holds_sources_only() {
  contains "$stage/listing" /tests/cli/test_install.sh
  contains "$stage/listing" /.tools/require
  ! grep -E '^[^/]*/(build|\.git|data/out|plots/out)/' "$stage/listing" || fail "generated files"
}

test_the_command_runs_checks_and_plots_every_example() {
  local scene
  for scene in "$prefix"/share/thud/scenes/*.ini; do
    expect 0 "$prefix/bin/thud" run "$scene" time.steps=2 -o a.h5
    expect 0 "$prefix/bin/thud" check a.h5
  done
  expect 0 "$prefix/bin/thud" plot a.h5 -o figures
  [[ -n $(find figures -type f -size +0) ]] || fail "no figure"
}

test_the_man_page_covers_the_commands_and_the_keys() {
  contains "$prefix/share/man/man1/thud.1" ".SS resume"
  contains "$prefix/share/man/man1/thud.1" floor.friction
}

test_the_libraries_export_exactly_the_public_interface() {
  declared_in "$prefix"/include/thud/*.h >declared
  contains declared thud_run
  nm --dynamic --defined-only --format=just-symbols "$prefix/lib/libthud.so" | sort | diff declared -
  nm --extern-only --defined-only --format=just-symbols "$prefix/lib/libthud.a" | sort | diff declared -
  readelf --dynamic "$prefix/lib/libthud.so" >dynamic
  contains dynamic "soname: [libthud.so.1]"
  equal "thud $(pkg-config --modversion thud)" "$("$prefix/bin/thud" --version)"
}

test_each_header_stands_alone_in_c_and_cxx() {
  local header flags=(-Wall -Wextra -Wpedantic -Werror -I"$prefix/include")
  for header in "$prefix"/include/thud/*.h; do
    printf '#include <thud/%s>\nint unit;\n' "${header##*/}" >unit.c
    compile -std=c99 "${flags[@]}" -fsyntax-only unit.c
    "${CXX:-c++}" -std=c++11 "${flags[@]}" -fsyntax-only -x c++ unit.c
    [[ $header == */thud.h ]] || contains "$prefix/include/thud/thud.h" "<thud/${header##*/}>"
  done
  printf '#include <thud/thud.h>\nint main() { return thud_ball_default().mass > 0 ? 0 : 1; }\n' >main.cc
  "${CXX:-c++}" "${flags[@]}" main.cc "$prefix/lib/libthud.a" -o main
  ./main
}

# Every function of these headers, not just those that one example calls.
test_the_ball_the_world_and_the_gate_need_only_libm() {
  local wanted
  mapfile -t wanted < <(declared_in "$prefix"/include/thud/{audit,base,ball,gate,world}.h | grep -v _file |
    sed 's/^/-Wl,-u,/')
  compile -x c - -x none "${wanted[@]}" -Wl,-u,thud_mesh_create,-u,thud_mesh_create_grid \
    "$prefix/lib/libthud.a" -lm -o main <<<'int main(void) { return 0; }'
  nm --defined-only main >symbols
  contains symbols thud_world_create
  contains symbols thud_ball_tick
  ./main
}

test_the_examples_of_the_manual_build_and_run() {
  awk '/^```/ { out = /^```c$/ ? "example" (++n) ".c" : ""; next } out { print >out }' \
    "$ROOT/lib/README.md"
  cp -r "$prefix"/share/thud/scenes/. .
  local example shared private balls=0 bodies=0
  read -ra shared < <(pkg-config --cflags --libs thud)
  read -ra private < <(PKG_CONFIG_SYSROOT_DIR='' pkg-config --static --libs thud)
  for example in example*.c; do
    compile -std=c11 -Wall -Wextra -Werror "$example" "${shared[@]}" -o shared
    LD_LIBRARY_PATH=$prefix/lib expect 0 ./shared
    mv stdout wanted
    if grep -qE 'thud_(simulation|mesh|scene|run|trajectory)' "$example"; then
      compile -I"$prefix/include" "$example" -L"$prefix/lib" "${private[@]/#-lthud/-l:libthud.a}" -o static
      bodies=$((bodies + 1))
    else
      compile -I"$prefix/include" "$example" "$prefix/lib/libthud.a" -lm -o static
      balls=$((balls + 1))
    fi
    expect 0 ./static
    cmp stdout wanted
  done
  ((balls > 0 && bodies > 0)) || fail "the manual lacks an example of a ball or of a body"
}

run_tests
