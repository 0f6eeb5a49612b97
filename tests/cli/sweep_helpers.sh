# shellcheck shell=bash
# Reading a sweep's summary, for the local suite and the Slurm one.

# column NAME [DIR]: that column of summary.csv, on one line. An empty cell shows as "-".
column() {
  awk -F, -v name="$1" '
    NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; next }
    { printf "%s%s", (NR > 2 ? " " : ""), ($at == "" ? "-" : $at) }' "${2:-out}/summary.csv"
}

# cell NAME ROW [DIR]
cell() { column "$1" "${3:-out}" | cut -d ' ' -f "$2"; }

# await COMMAND...: until it succeeds.
await() {
  local try
  for ((try = 0; try < 1200; try++)); do
    ! "$@" &>/dev/null || return 0
    sleep 0.05
  done
  fail "never came true: $*"
}
