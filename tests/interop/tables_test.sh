#!/usr/bin/env bash
# Every table loads unchanged in the reader named second, with the rows and columns that the file has.
set -euo pipefail
# shellcheck source=tests/interop/common.sh
source "$(dirname "$0")/common.sh"

# Each prints a line for each table: its name, its rows and its columns.
pandas() {
  /usr/bin/python3 - "$@" <<'END'
import sys
import pandas
for name in sys.argv[1:]:
    table = pandas.read_csv(name)
    assert table.empty or all(table[c].dtype.kind in "if" for c in table if c.endswith(("_bytes", "_ns"))), name
    print(name, *table.shape)
END
}

r() {
  Rscript - "$@" <<'END'
for (name in commandArgs(TRUE)) {
  table <- read.csv(name)
  stopifnot(!any(sapply(table[grepl("_bytes$|_ns$", names(table))], is.character)))
  writeLines(paste(name, nrow(table), ncol(table)))
}
END
}

pgfplotstable() {
  cat >load.tex <<'END'
\documentclass{article}
\usepackage{pgfplotstable}
\newcommand\load[1]{\pgfplotstableread[col sep=comma]{#1}\loaded
  \pgfplotstablegetrowsof\loaded \let\rows\pgfplotsretval
  \pgfplotstablegetcolsof\loaded \typeout{shape #1 \rows\space\pgfplotsretval}}
\begin{document}
END
  printf '\\load{%s}\n' "$@" >>load.tex
  printf '\\end{document}\n' >>load.tex
  pdflatex -interaction=nonstopmode -halt-on-error load.tex >load.out || { tail -n 20 load.out >&2 && false; }
  sed -n 's/^shape //p' load.out
}

case $2 in
  pandas) /usr/bin/python3 -c 'import pandas' 2>/dev/null || skip "pandas is not installed" ;;
  r) needs Rscript ;;
  pgfplotstable) needs pdflatex && { kpsewhich pgfplotstable.sty >/dev/null || skip "pgfplots is not installed"; } ;;
esac
enter_workspace
trap 'rm -rf "$work"' EXIT
"$gcsim" compare study.json --weights 10 --set 'workload.phases.0.allocate=6m' --no-report -o out >/dev/null
cd out
"$2" ./*.csv >loaded
for table in ./*.csv; do awk -F, 'END { print FILENAME, NR - 1, NF }' "$table"; done | diff - loaded
