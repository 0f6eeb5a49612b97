# Usage: awk -f page.awk TABLE... README.md
# Prints the page with the tables' theorems between its two markers.
BEGIN { FS = "\t" }

FILENAME ~ /\.tsv$/ {
  if (FNR == 1) {
    tables = tables sprintf("\nFrom [`%s`](%s):\n\n", FILENAME, FILENAME)
    tables = tables "| Theorem | Arithmetic | Function: clause |\n|---|---|---|\n"
  }
  gsub(/\|/, "\\|", $4)
  if (!/^(#|$)/) tables = tables sprintf("| %s | %s | `%s`: `%s` |\n", $4, $3, $1, $2)
  next
}

$0 == "<!-- end -->" { closed = opened }
!opened || closed { print }
$0 == "<!-- make proofs-page writes this part -->" {
  opened = 1
  print tables
}

END {
  if (!closed) print "proofs/README.md has lost the markers around its tables" >"/dev/stderr"
  exit !closed
}
