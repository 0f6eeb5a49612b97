# shellcheck shell=bash
# Drawing figures, and reading what gnuplot is given.

run() { expect 0 "$THUD" run "$@"; }

# Every figure is drawn without a word from gnuplot.
plot() {
  expect 0 "$THUD" plot "$@"
  equal "$(cat stderr)" ""
}

files_in() { (cd "$1" && echo *); }
starts_with() { head -c 200 "$1" | grep -qaF -- "$2" || fail "$1 does not start with $2"; }

# Puts a gnuplot on the PATH that keeps its input in ./program, and the images in ./images.
record_gnuplot() {
  mkdir bin
  cat >bin/gnuplot <<END
#!/bin/sh
cat >"$PWD/program"
cat /dev/null \$(grep -o -m 1 "/dev/fd/[0-9]*" "$PWD/program") >"$PWD/images"
echo image
END
  chmod +x bin/gnuplot
  PATH=$PWD/bin:$PATH
}

rows_of() { sed -n "/^\\\$$1 << END/,/^END/{/END/!p}" program; }
value_of() { sed -n "s/^$1 = //p" program; }

# area_where IMAGE N TYPE BYTES CONDITION: the m^2 of snapshot N's pixels that meet awk's condition.
area_where() {
  local skip columns rows
  skip=$(value_of "$1$2" | tr -d '"') columns=$(value_of columns) rows=$(value_of rows)
  od -An -v -t "$3" -w"$4" -j "${skip##*=}" -N $((columns * rows * $4)) images |
    awk -v rows="$rows" -v top="$(value_of "top$2")" -v bottom="$(value_of "bottom$2")" \
      "$5"' { count++ } END { print count * ((top - bottom) / rows) ^ 2 }'
}

# area_of N CONDITION: likewise in an opaque picture, whose red, green and blue are $1, $2 and $3.
area_of() { area_where picture "$1" u1 3 "$2"; }
colour_is() { echo "65536 * \$1 + 256 * \$2 + \$3 == $(value_of "$1")"; }
