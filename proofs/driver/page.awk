# Usage: awk -f page.awk summary.tsv README.md
# Prints the page with the run's theorems and counts between its two markers.
BEGIN { FS = "\t" }

FILENAME == ARGV[1] {
  gsub(/\|/, "\\|", $6)
  if ($1 == "theorem") theorems = theorems sprintf("| %s | %s | `%s`: `%s` |\n", $6, $2, $4, $5)
  if ($1 == "goals") counts = counts sprintf("%d of %d %s goals, ", $3, $4, $2)
  if ($1 == "smoke") counts = counts "and " $2 " smoke tests"
  next
}

/^<!-- end -->$/ { generated = 0 }
!generated { print }
/^<!-- make prove writes this part -->$/ {
  generated = 1
  printf "The last run passed %s.\n\n", counts
  printf "| Theorem | Arithmetic | Function: clause |\n|---|---|---|\n%s", theorems
}
