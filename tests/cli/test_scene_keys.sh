#!/usr/bin/env bash
# The keys of solids, from a scene file to a trajectory: each against a closed form, or its refusal.
# shellcheck source=tests/cli/harness.sh
source "$(dirname "$0")/harness.sh"

last() { "$TOOLS/values" "$1" "$2" -1; }

# Two squares of side 0.1, one on the other, as Gmsh's groups "soft pad" and "weight".
write_column() {
  cat >column.msh <<'END'
$MeshFormat
2.2 0 8
$EndMeshFormat
$PhysicalNames
3
1 1 "top"
2 1 "soft pad"
2 2 "weight"
$EndPhysicalNames
$Nodes
6
1 0 0 0
2 0.1 0 0
3 0 0.1 0
4 0.1 0.1 0
5 0 0.2 0
6 0.1 0.2 0
$EndNodes
$Elements
3
1 1 2 1 1 5 6
2 3 2 1 1 1 2 4 3
3 3 2 2 2 3 4 6 5
$EndElements
END
  cat >column.ini <<'END'
[body]
mesh = column.msh
[material.Soft Pad]
young = 1e8
poisson = 0
density = 1000
[material]
young = 2e13
poisson = 0
density = 7800
[time]
dt = 0.01
steps = 10
END
}

write_bar() {
  cat >bar.ini <<'END'
[body]
grid = 2 5 2
size = 0.1 1 0.1
center = 0 0 0
[material]
young = 1e9
poisson = 0
density = 1000
[floor]
contact = none
[clamp.top]
box = -1 0.5 -1 1 0.5 1
[time]
dt = 0.01
steps = 10
END
}

# mean_height FILE DIMENSION VERTEX...: in the last frame.
mean_height() {
  last "$1" /position | awk -v d="$2" -v list="${*:3}" '{
    count = split(list, vertices, " ")
    for (i in vertices) sum += $(d * vertices[i] + 2)
    printf "%.17g", sum / count
  }'
}

test_each_group_has_its_material() {
  write_column
  expect 0 "$THUD" run column.ini -o column.h5
  contains stderr "physical groups with no [material.NAME], whose cells have [material]: weight"
  # The top sinks g h^2 (7800 + 1000/2) / E = 8.1423 um.
  near "$(mean_height column.h5 2 4 5)" 0.1999918577 2e-8
  expect 0 "$THUD" run column.ini "material.soft pad.young=2e8" -o stiffer.h5
  near "$(mean_height stiffer.h5 2 4 5)" 0.1999959289 1e-8
}

test_a_clamped_bar_hangs() {
  write_bar
  expect 0 "$THUD" run bar.ini -o bar.h5
  # The free end sinks rho g L^2 / (2 E) = 4.905 um.
  near "$(mean_height bar.h5 3 0 1 10 11)" -0.500004905 5e-8
  near "$(mean_height bar.h5 3 8 9 18 19)" 0.5 0
  expect 0 "$THUD" check bar.h5
}

test_a_file_resumes_without_its_mesh() {
  write_column
  local keys=(floor.contact=none clamp.a.group=top material.damping=1e-4 body.thickness=0.01)
  expect 0 "$THUD" run column.ini "${keys[@]}" -o whole.h5
  expect 0 "$THUD" run column.ini "${keys[@]}" time.steps=3 -o parts.h5
  rm column.msh column.ini
  expect 0 "$THUD" resume parts.h5 time.steps=10
  expect 0 "$THUD" check parts.h5
  equal "$(last parts.h5 /position)" "$(last whole.h5 /position)"
  near "$(mean_height parts.h5 2 4 5)" 0.2 0
}

# refused MESSAGE SCENE OVERRIDE...
refused() {
  local message=$1
  shift
  expect 2 "$THUD" run "$@" -o out.h5
  contains stderr "$message"
  [[ ! -e out.h5 ]] || fail "a refused scene left a file"
}

test_what_does_not_fit_is_refused_by_name() {
  write_column
  write_bar
  refused "bar.ini, line 3: body.size has 3 numbers, but body.grid" bar.ini "body.grid=2 2"
  refused "column.msh is a mesh of surfaces" column.ini "body.offset=0 0 0"
  refused "the scene has no [material.steel]" column.ini body.material=steel
  refused "the mesh's groups are top, soft pad, weight" column.ini clamp.a.group=base
  refused "bar.ini, line 12: clamp.top.box holds no vertex" bar.ini "body.center=0 2 0"
  sed -i 's/^3 3 2 2 2 3 4 6 5/3 4 2 2 2 3 4 6 5/' column.msh
  refused "column.msh: element 3 is degenerate: it is a flat tetrahedron" column.ini
}

# mean FILE SERIES N: component N of a vector, over the vertices of the last frame, by mass.
mean() {
  paste -d ' ' <("$TOOLS/values" "$1" /mesh/mass) <(last "$1" "$2" | xargs -n 3) |
    awk -v n="$3" '{ mass += $1; sum += $1 * $(1 + n) } END { print sum / mass }'
}

test_the_rubber_ball_bounces_back() {
  expect 0 "$THUD" run "$ROOT/experiments/scenes/rubber-ball.ini" time.duration=0.07 -o ball.h5
  lacks stderr "physical groups"
  awk -v x="$(mean ball.h5 /velocity 1)" -v y="$(mean ball.h5 /velocity 2)" \
    'BEGIN { exit !(x < 0 && y > 0) }' || fail "the ball does not fly back and up"
}

run_tests
